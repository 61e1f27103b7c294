//! Formulas in x, as people write them on paper. A formula is data: a list of arithmetic steps.

mod parse;
mod python;
mod spline;
mod tokens;

pub use spline::Spline;

const MOST_CHARACTERS: usize = 500;
const MOST_NESTING: usize = 50;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Function {
    Sin,
    Cos,
    Tan,
    Exp,
    Log,
    Sqrt,
    Abs,
    Sign,
    Tanh,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
}

/// In postfix order: each step takes its operands from a stack, and leaves its result there.
#[derive(Clone, Debug, PartialEq)]
enum Instruction {
    Number(f64),
    X,
    Through(Spline),
    Negate,
    Call(Function),
    Combine(Operator),
}

#[derive(Clone, Debug)]
pub struct Formula {
    /// What was typed, in lower case and without spaces, so that it survives any link.
    pub text: String,
    steps: Vec<Instruction>,
}

/// The buffers of an evaluation.
#[derive(Default)]
pub struct Scratch {
    stack: Vec<f64>,
    /// Numbers met on the way, such as a divisor. The formula is smooth wherever none of them changes its sign.
    pub switches: Vec<f64>,
}

impl Formula {
    /// An error is a complaint that can follow the name of the key.
    pub fn parse(typed: &str) -> Result<Self, String> {
        let characters: Vec<char> = typed.chars().take(MOST_CHARACTERS + 1).collect();
        if characters.len() > MOST_CHARACTERS {
            return Err(format!("may be at most {MOST_CHARACTERS} characters long"));
        }
        let read = tokens::of(&characters).and_then(|tokens| {
            Ok(Self { steps: parse::steps(&tokens)?, text: tokens::tidy(&tokens, &characters) })
        });
        read.map_err(|mistake| mistake.complaint(&characters))
    }

    /// NaN where any part of it is undefined.
    pub fn at(&self, x: f64, scratch: &mut Scratch) -> f64 {
        evaluate(&self.steps, x, scratch)
    }

    /// The x at which the pieces of its splines meet.
    pub fn knots(&self) -> Vec<f64> {
        let splines = self.steps.iter().filter_map(|step| match step {
            Instruction::Through(spline) => Some(spline),
            _ => None,
        });
        splines.flat_map(Spline::knots).collect()
    }

    /// The spline, if `through(…)` is the whole formula.
    pub fn as_spline(&self) -> Option<&Spline> {
        if let [Instruction::Through(spline)] = &self.steps[..] { Some(spline) } else { None }
    }
}

fn evaluate(steps: &[Instruction], x: f64, Scratch { stack, switches }: &mut Scratch) -> f64 {
    stack.clear();
    switches.clear();
    let mut is_defined = true;
    for step in steps {
        let mut operand = || stack.pop().expect("the parser leaves an operand for each step");
        let value = match *step {
            Instruction::Number(number) => number,
            Instruction::X => x,
            Instruction::Through(ref spline) => spline.at(x),
            Instruction::Negate => -operand(),
            Instruction::Call(function) => function.of(operand(), switches),
            Instruction::Combine(operator) => {
                let right = operand();
                operator.of(operand(), right, switches)
            }
        };
        is_defined &= !value.is_nan();
        stack.push(value);
    }
    if is_defined { stack[0] } else { f64::NAN }
}

impl Function {
    fn of(self, value: f64, switches: &mut Vec<f64>) -> f64 {
        match self {
            Self::Tan => switches.push(libm::cos(value)),
            Self::Log | Self::Sqrt | Self::Abs | Self::Sign => switches.push(value),
            _ => {}
        }
        match self {
            Self::Sin => libm::sin(value),
            Self::Cos => libm::cos(value),
            Self::Tan => libm::tan(value),
            Self::Exp => libm::exp(value),
            Self::Log => libm::log(value),
            Self::Sqrt => value.sqrt(),
            Self::Abs => value.abs(),
            Self::Sign => f64::from(value > 0.0) - f64::from(value < 0.0),
            Self::Tanh => libm::tanh(value),
        }
    }
}

impl Operator {
    fn of(self, left: f64, right: f64, switches: &mut Vec<f64>) -> f64 {
        match self {
            Self::Divide => switches.push(right),
            Self::Power => switches.push(left),
            Self::Min | Self::Max => switches.push(left - right),
            _ => {}
        }
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Divide if right == 0.0 => f64::NAN,
            Self::Divide => left / right,
            Self::Power => libm::pow(left, right),
            Self::Min => left.min(right),
            Self::Max => left.max(right),
        }
    }
}
