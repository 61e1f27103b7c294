//! From tokens to steps, by recursive descent. A product binds alike with and without its `*`.

use super::spline::Spline;
use super::tokens::{SyntaxError, Token, TokenKind};
use super::{Instruction, MOST_NESTING, Operator, Scratch, evaluate};

type Parsed = Result<(), SyntaxError>;

pub fn steps(tokens: &[Token]) -> Result<Vec<Instruction>, SyntaxError> {
    let mut parser = Parser { tokens, nesting: 0, steps: Vec::new() };
    parser.sum()?;
    parser.expect(TokenKind::End)?;
    Ok(parser.steps)
}

struct Parser<'a> {
    /// Those that are still to be read. The last is always the end.
    tokens: &'a [Token],
    nesting: usize,
    steps: Vec<Instruction>,
}

impl Parser<'_> {
    fn next(&self) -> TokenKind {
        self.tokens[0].kind
    }

    fn take(&mut self, kind: TokenKind) -> bool {
        let is_next = self.next() == kind;
        if is_next && kind != TokenKind::End {
            self.tokens = &self.tokens[1..];
        }
        is_next
    }

    fn mistake(&self, what: &str) -> SyntaxError {
        SyntaxError(self.tokens[0].place.start, what.to_owned())
    }

    /// The closing bracket or the end that must follow a complete sum.
    fn expect(&mut self, kind: TokenKind) -> Parsed {
        let what = match self.next() {
            _ if self.take(kind) => return Ok(()),
            TokenKind::End => "a closing bracket is missing",
            TokenKind::Close => "this closing bracket has no opening bracket",
            TokenKind::Comma => "a comma cannot be used here. Write decimals with a point, as in 0.5",
            _ => "a sign such as + or * is missing",
        };
        Err(self.mistake(what))
    }

    fn nested(&mut self, read: fn(&mut Self) -> Parsed) -> Parsed {
        if self.nesting == MOST_NESTING {
            return Err(
                self.mistake(&format!("brackets and powers may be nested at most {MOST_NESTING} deep"))
            );
        }
        self.nesting += 1;
        read(self)?;
        self.nesting -= 1;
        Ok(())
    }

    fn sum(&mut self) -> Parsed {
        self.product()?;
        while let sign @ TokenKind::Sign(operator @ (Operator::Add | Operator::Subtract)) = self.next() {
            self.take(sign);
            self.product()?;
            self.steps.push(Instruction::Combine(operator));
        }
        Ok(())
    }

    fn product(&mut self) -> Parsed {
        self.signed()?;
        loop {
            let operator = match self.next() {
                sign @ TokenKind::Sign(operator @ (Operator::Multiply | Operator::Divide)) => {
                    self.take(sign);
                    operator
                }
                // A number does not multiply what stands before it: x2 and 1 000 are more likely slips.
                TokenKind::Constant(_)
                | TokenKind::X
                | TokenKind::Function(_)
                | TokenKind::Extreme(_)
                | TokenKind::Through
                | TokenKind::Open => Operator::Multiply,
                _ => return Ok(()),
            };
            self.signed()?;
            self.steps.push(Instruction::Combine(operator));
        }
    }

    fn signed(&mut self) -> Parsed {
        let mut is_negative = false;
        while let sign @ TokenKind::Sign(operator @ (Operator::Add | Operator::Subtract)) = self.next() {
            self.take(sign);
            is_negative ^= operator == Operator::Subtract;
        }
        self.power()?;
        self.steps.extend(is_negative.then_some(Instruction::Negate));
        Ok(())
    }

    fn power(&mut self) -> Parsed {
        self.value()?;
        match self.next() {
            raised @ TokenKind::Exponent(exponent) => {
                self.take(raised);
                self.steps.push(Instruction::Number(exponent));
            }
            _ if self.take(TokenKind::Sign(Operator::Power)) => self.nested(Self::signed)?,
            _ => return Ok(()),
        }
        self.steps.push(Instruction::Combine(Operator::Power));
        Ok(())
    }

    fn value(&mut self) -> Parsed {
        let (kind, missing) = (self.next(), self.mistake("a number, x or a function is missing"));
        self.take(kind);
        match kind {
            TokenKind::Number(number) | TokenKind::Constant(number) => {
                self.steps.push(Instruction::Number(number))
            }
            TokenKind::X => self.steps.push(Instruction::X),
            TokenKind::Open => {
                self.nested(Self::sum)?;
                self.expect(TokenKind::Close)?;
            }
            TokenKind::Function(function) => {
                self.first_argument()?;
                self.expect(TokenKind::Close)?;
                self.steps.push(Instruction::Call(function));
            }
            TokenKind::Extreme(operator) => self.extreme(operator)?,
            TokenKind::Through => self.spline()?,
            _ => return Err(missing),
        }
        Ok(())
    }

    fn first_argument(&mut self) -> Parsed {
        if !self.take(TokenKind::Open) {
            return Err(self.mistake("a function needs brackets, as in sin(x)"));
        }
        self.nested(Self::sum)
    }

    fn extreme(&mut self, operator: Operator) -> Parsed {
        self.first_argument()?;
        if self.next() == TokenKind::Close {
            return Err(self.mistake("min and max need two or more values, as in max(x, 0)"));
        }
        while self.take(TokenKind::Comma) {
            self.nested(Self::sum)?;
            self.steps.push(Instruction::Combine(operator));
        }
        self.expect(TokenKind::Close)
    }

    fn spline(&mut self) -> Parsed {
        let wrong_count =
            format!("through needs from 2 to {} values, as in through(0, 1, 0)", Spline::MOST_VALUES);
        let (start, mut values) = (self.steps.len(), Vec::new());
        let mut place = self.tokens[0].place.end;
        self.first_argument()?;
        loop {
            let steps = self.steps.split_off(start);
            let value = evaluate(&steps, f64::NAN, &mut Scratch::default());
            if !value.is_finite() {
                return Err(SyntaxError(
                    place,
                    "each value of through must be a finite number, without x".into(),
                ));
            }
            values.push(value);
            if !self.take(TokenKind::Comma) {
                break;
            }
            if values.len() == Spline::MOST_VALUES {
                return Err(self.mistake(&wrong_count));
            }
            place = self.tokens[0].place.start;
            self.nested(Self::sum)?;
        }
        if values.len() < 2 {
            return Err(self.mistake(&wrong_count));
        }
        self.steps.push(Instruction::Through(Spline::through(values)));
        self.expect(TokenKind::Close)
    }
}
