//! A formula as a NumPy expression. It is printed from the steps, so nothing that was typed reaches a script.

use super::tokens::{SPELLINGS, TokenKind};
use super::{Formula, Instruction, Operator};
use std::f64::consts::{E, PI};

/// How tightly an expression holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Binding {
    Sum,
    Product,
    Negation,
    Power,
    Atom,
}

impl Formula {
    /// For an array `x`, an array of the same length.
    pub fn in_python(&self) -> String {
        use Binding::{Atom, Negation, Power, Product, Sum};
        let mut stack: Vec<(String, Binding)> = Vec::new();
        for step in &self.steps {
            let mut operand = |least: Binding| {
                let (code, binding) = stack.pop().expect("the parser leaves an operand for each step");
                if binding < least { format!("({code})") } else { code }
            };
            let printed = match *step {
                Instruction::Number(PI) => ("np.pi".to_owned(), Atom),
                Instruction::Number(E) => ("np.e".to_owned(), Atom),
                // With a decimal point, since Python's whole numbers can grow without limit.
                Instruction::Number(number) => (format!("{number:?}"), Atom),
                Instruction::X => ("x".to_owned(), Atom),
                Instruction::Through(ref spline) => {
                    let knots = format!("np.linspace(-1, 1, {})", spline.values.len());
                    (format!("CubicSpline({knots}, {:?}, bc_type=\"natural\")(x)", spline.values), Atom)
                }
                Instruction::Negate => (format!("-{}", operand(Power)), Negation),
                Instruction::Call(function) => {
                    let name = SPELLINGS.iter().find(|it| it.1 == TokenKind::Function(function));
                    (format!("np.{}({})", name.expect("it was read from there").0, operand(Sum)), Atom)
                }
                Instruction::Combine(operator) => {
                    // What stands before and between the operands, how tightly each must hold, and how the whole does.
                    let (call, sign, left, right, whole) = match operator {
                        Operator::Add => ("", " + ", Sum, Product, Sum),
                        Operator::Subtract => ("", " - ", Sum, Product, Sum),
                        Operator::Multiply => ("", " * ", Product, Negation, Product),
                        Operator::Divide => ("", " / ", Product, Negation, Product),
                        Operator::Power => ("", " ** ", Atom, Negation, Power),
                        Operator::Min => ("np.minimum(", ", ", Sum, Sum, Atom),
                        Operator::Max => ("np.maximum(", ", ", Sum, Sum, Atom),
                    };
                    let (right, end) = (operand(right), if call.is_empty() { "" } else { ")" });
                    (format!("{call}{}{sign}{right}{end}", operand(left)), whole)
                }
            };
            stack.push(printed);
        }
        let code = stack.swap_remove(0).0;
        let has_x = self.steps.iter().any(|step| matches!(step, Instruction::X | Instruction::Through(_)));
        if has_x { code } else { format!("np.full(len(x), {code})") }
    }
}
