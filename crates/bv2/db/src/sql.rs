//! The statements that the game makes, and their near relations.
//!
//! The game pastes players' names into its SQL unescaped. So a call takes one statement and an
//! insert one row: a name that holds SQL is a syntax error, where SQLite would obey it.

use crate::tokens::{Token, tokens};
use crate::{Error, Value};

const MAX_STATEMENT_BYTES: usize = 64 << 10;

#[derive(Debug)]
pub struct Statement {
    pub action: Action,
    pub table: String,
    /// `where column = value`
    pub filter: Option<(String, Value)>,
}

#[derive(Debug)]
pub enum Action {
    Select { what: Selection, limit: Option<Sum>, offset: Option<Sum> },
    Update { column: String, value: Value },
    Insert { cells: Vec<(String, Value)> },
    Delete,
}

#[derive(Debug)]
pub enum Selection {
    All,
    Columns(Vec<String>),
    Count { heading: String },
}

/// Terms, each with its sign.
pub type Sum = Vec<(i64, Term)>;

#[derive(Debug)]
pub enum Term {
    Number(i64),
    RowsOf(String),
}

/// `None` is a text with no statement in it.
pub fn parse(sql: &[u8]) -> Result<Option<Statement>, Error> {
    if sql.len() > MAX_STATEMENT_BYTES {
        return Err(Error::TooBig("the statement"));
    }
    let tokens = tokens(sql)?;
    let mut parser = Parser(&tokens);
    while parser.take(";") {}
    if parser.0.is_empty() {
        return Ok(None);
    }
    let statement = parser.statement()?;
    while parser.take(";") {}
    if parser.0.is_empty() { Ok(Some(statement)) } else { Err(parser.error()) }
}

struct Parser<'a>(&'a [Token]);

impl Parser<'_> {
    fn statement(&mut self) -> Result<Statement, Error> {
        if self.take("select") {
            let what = self.selection()?;
            self.expect("from")?;
            let (table, filter) = (self.name()?, self.filter()?);
            let limit = self.take("limit").then(|| self.sum()).transpose()?;
            let offset =
                (limit.is_some() && self.take("offset")).then(|| self.sum()).transpose()?;
            Ok(Statement { action: Action::Select { what, limit, offset }, table, filter })
        } else if self.take("update") {
            let table = self.name()?;
            self.expect("set")?;
            let (column, value) = self.pair()?;
            let filter = self.filter()?;
            Ok(Statement { action: Action::Update { column, value }, table, filter })
        } else if self.take("insert into") {
            let table = self.name()?;
            self.expect("(")?;
            let columns = self.list(Self::name)?;
            self.expect(") values (")?;
            let values = self.list(Self::value)?;
            if values.len() != columns.len() {
                return Err(self.error());
            }
            self.expect(")")?;
            let cells = columns.into_iter().zip(values).collect();
            Ok(Statement { action: Action::Insert { cells }, table, filter: None })
        } else {
            self.expect("delete from")?;
            Ok(Statement { action: Action::Delete, table: self.name()?, filter: self.filter()? })
        }
    }

    fn selection(&mut self) -> Result<Selection, Error> {
        Ok(if self.take("*") {
            Selection::All
        } else if self.take("count ( * )") {
            let heading = if self.take("as") { self.name()? } else { "count(*)".into() };
            Selection::Count { heading }
        } else {
            Selection::Columns(self.list(Self::name)?)
        })
    }

    fn filter(&mut self) -> Result<Option<(String, Value)>, Error> {
        self.take("where").then(|| self.pair()).transpose()
    }

    fn pair(&mut self) -> Result<(String, Value), Error> {
        let column = self.name()?;
        self.expect("=")?;
        Ok((column, self.value()?))
    }

    fn sum(&mut self) -> Result<Sum, Error> {
        let mut terms = vec![(1, self.term()?)];
        while let Some(sign) = self.take("+").then_some(1).or_else(|| self.take("-").then_some(-1))
        {
            terms.push((sign, self.term()?));
        }
        Ok(terms)
    }

    fn term(&mut self) -> Result<Term, Error> {
        if !self.take("( select count ( * ) from") {
            return self.number().map(Term::Number);
        }
        let table = self.name()?;
        self.expect(")")?;
        Ok(Term::RowsOf(table))
    }

    fn list<T>(&mut self, item: fn(&mut Self) -> Result<T, Error>) -> Result<Vec<T>, Error> {
        let mut items = vec![item(self)?];
        while self.take(",") {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn name(&mut self) -> Result<String, Error> {
        let [Token::Word(name), rest @ ..] = self.0 else { return Err(self.error()) };
        self.0 = rest;
        Ok(name.clone())
    }

    fn value(&mut self) -> Result<Value, Error> {
        if let [Token::Text(text), rest @ ..] = self.0 {
            self.0 = rest;
            return Ok(Value::Text(text.clone()));
        }
        if self.take("null") { Ok(Value::Null) } else { self.number().map(Value::Integer) }
    }

    fn number(&mut self) -> Result<i64, Error> {
        let sign = if self.take("-") { -1 } else { 1 };
        let [Token::Number(number), rest @ ..] = self.0 else { return Err(self.error()) };
        self.0 = rest;
        Ok(sign * number)
    }

    /// Takes all of the tokens that `phrase` spells with spaces between them, or none.
    fn take(&mut self, phrase: &str) -> bool {
        let mut rest = self.0.iter();
        let found = phrase.split(' ').all(|word| rest.next().is_some_and(|token| token.is(word)));
        if found {
            self.0 = rest.as_slice();
        }
        found
    }

    fn expect(&mut self, phrase: &str) -> Result<(), Error> {
        if self.take(phrase) { Ok(()) } else { Err(self.error()) }
    }

    fn error(&self) -> Error {
        Error::Syntax(self.0.first().map_or_else(|| "the end".into(), Token::spelling))
    }
}
