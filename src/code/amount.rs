//! The number that a constant expression stands for.

use std::sync::LazyLock;

use pest::Parser;
use pest::iterators::Pair;
use pest::pratt_parser::{Assoc, Op, PrattParser};
use rustc_hash::FxHashMap;

use crate::text::{last_segment, name_parts};

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/constant.pest"]
struct AmountGrammar;

/// No constant that people write is longer or deeper. This also bounds the parser's stack and its backtracking.
const MAX_EXPRESSION_BYTES: usize = 200;
const MAX_BRACKETS: usize = 6;

/// The words by which code names a unit of time, with the seconds in one.
const TIME_UNITS: [(&[&str], f64); 7] = [
    (&["ns", "nsec", "nanos", "nanosecond", "nanoseconds"], 1e-9),
    (&["us", "usec", "micros", "microsecond", "microseconds"], 1e-6),
    (&["ms", "msec", "msecs", "millis", "millisecond", "milliseconds"], 1e-3),
    (&["s", "sec", "secs", "second", "seconds"], 1.0),
    (&["mins", "minute", "minutes"], 60.0),
    (&["hour", "hours"], 3600.0),
    (&["day", "days"], 86_400.0),
];

/// A name has one of these words if it is that of an HTTP status.
const STATUS_WORDS: [&str; 5] = ["status", "http", "sc", "mhd", "codes"];

static OPERATORS: LazyLock<PrattParser<Rule>> = LazyLock::new(|| {
    let left = |rule| Op::infix(rule, Assoc::Left);
    PrattParser::new()
        .op(left(Rule::bit_or))
        .op(left(Rule::shifted))
        .op(left(Rule::plus) | left(Rule::minus))
        .op(left(Rule::times) | left(Rule::divided))
        .op(Op::prefix(Rule::negative))
        .op(Op::infix(Rule::power, Assoc::Right))
});

/// By the words of their reason, as in `toomanyrequests`. Libraries name their constants after it.
static HTTP_STATUSES: LazyLock<FxHashMap<String, u16>> = LazyLock::new(|| {
    let reason = |code| http::StatusCode::from_u16(code).ok()?.canonical_reason();
    let standard = (100..600).filter_map(|code| Some((name_parts(reason(code)?).concat(), code)));
    standard.chain([("requestentitytoolarge".to_owned(), 413), ("requesturitoolong".to_owned(), 414)]).collect()
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Amount {
    pub number: f64,
    /// The seconds in one unit, where the code says that this is a time.
    pub unit: Option<f64>,
}

/// Gives the amount of a name, such as `limits::MAX`.
pub type Resolve<'a> = &'a dyn Fn(&str) -> Option<Amount>;

impl Amount {
    /// For an expression that uses none of the project's names.
    pub fn of_literal(expression: &str) -> Option<Self> {
        // Most expressions have neither a digit nor a library's constant, and are not worth parsing.
        let folded = expression.to_ascii_lowercase();
        let may_be_one = folded.contains(|it: char| it.is_ascii_digit())
            || folded.contains("time.")
            || STATUS_WORDS.iter().any(|word| folded.contains(word));
        may_be_one.then(|| Self::of(expression, &|_| None))?
    }

    pub fn of(expression: &str, resolve: Resolve) -> Option<Self> {
        // A macro's text includes the comment after it, and an option's default stands after `??` or `||`.
        let code = expression.split("/*").next()?.split(" //").next()?;
        let code = code.rsplit("??").next()?.rsplit("||").next()?.rsplit(" or ").next()?.trim();
        if code.len() > MAX_EXPRESSION_BYTES || code.matches(['(', '{']).count() > MAX_BRACKETS {
            return None;
        }
        if let Ok(number) = code.parse::<i64>() {
            return Some(Self::plain(number as f64));
        }
        // Most expressions are a lone name, number or string, which need no call of the grammar.
        let amount = match code.as_bytes() {
            [b'"' | b'\'', ..] => None,
            [b'0'..=b'9', rest @ ..] if rest.iter().all(u8::is_ascii_alphanumeric) => literal(code),
            _ if is_lone_name(code) => amount_of_name(code, resolve),
            _ => evaluate(AmountGrammar::parse(Rule::constant, code).ok()?.next()?, resolve),
        };
        amount.filter(|it| it.number.is_finite())
    }

    /// With the unit that the end of a name gives, as in `TIMEOUT_MS`, unless it has one already.
    pub fn named(self, name: &str) -> Self {
        let parts = name_parts(name);
        let is_rate = parts.iter().any(|part| part == "per");
        let unit = parts.last().filter(|_| parts.len() > 1 && !is_rate).and_then(|last| time_unit(last));
        Self { unit: self.unit.or(unit), ..self }
    }

    /// What a claim's amounts are compared with. A time also matches its bare number, where a claim gives no unit.
    pub fn keys(self) -> Vec<String> {
        match self.unit {
            None => vec![number_key(self.number)],
            Some(unit) => vec![number_key(self.number * unit) + " s", number_key(self.number) + " units"],
        }
    }

    fn plain(number: f64) -> Self {
        Self { number, unit: None }
    }
}

/// A number as text, rounded so that `0.1 * 3` and `0.3` agree.
pub fn number_key(number: f64) -> String {
    // An integer is far quicker to format.
    if number == f64::from(number as i32) {
        return (number as i32).to_string();
    }
    if number.fract() == 0.0 {
        return format!("{:.0}", number + 0.0);
    }
    format!("{number:.11e}").parse::<f64>().unwrap_or(number).to_string()
}

fn time_unit(word: &str) -> Option<f64> {
    TIME_UNITS.iter().find(|(words, _)| words.contains(&word)).map(|&(_, seconds)| seconds)
}

fn is_lone_name(code: &str) -> bool {
    let is_word = |word: &str| {
        word.starts_with(|first: char| !first.is_ascii_digit())
            && word.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_')
    };
    code.split("::").flat_map(|part| part.split('.')).all(is_word)
}

fn amount_of_name(path: &str, resolve: Resolve) -> Option<Amount> {
    resolve(path).or_else(|| library_constant(path))
}

fn evaluate(pair: Pair<Rule>, resolve: Resolve) -> Option<Amount> {
    match pair.as_rule() {
        Rule::number => literal(pair.as_str()),
        Rule::path => amount_of_name(pair.as_str(), resolve),
        Rule::call => call(pair, resolve),
        // The words of a cast are no operands.
        _ => OPERATORS
            .map_primary(|operand| evaluate(operand, resolve))
            .map_prefix(|_, operand| operand.map(|it| Amount { number: -it.number, ..it }))
            .map_infix(|left, operator, right| combine(left?, operator.as_rule(), right?))
            .parse(pair.into_inner().filter(|part| part.as_rule() != Rule::word)),
    }
}

fn combine(left: Amount, sign: Rule, right: Amount) -> Option<Amount> {
    let (a, b) = (left.number, right.number);
    let number = match sign {
        Rule::times => a * b,
        Rule::power => a.powf(b),
        Rule::shifted => a * b.exp2(),
        Rule::divided if right.unit.is_none() => a / b,
        _ if left.unit != right.unit => return None,
        Rule::plus => a + b,
        Rule::minus => a - b,
        Rule::bit_or => (a as u64 | b as u64) as f64,
        _ => return None,
    };
    Some(Amount { number, unit: left.unit.or(right.unit) })
}

/// A duration's constructor, a cast or a wrapper around one number.
fn call(pair: Pair<Rule>, resolve: Resolve) -> Option<Amount> {
    let (arguments, names): (Vec<_>, Vec<_>) = pair.into_inner().partition(|it| it.as_rule() == Rule::expression);
    let argument = evaluate(arguments.into_iter().next()?, resolve)?;
    let mut words = names.iter().flat_map(|name| name_parts(name.as_str()));
    if let Some(unit) = words.find_map(|word| time_unit(&word)) {
        return Some(Amount { unit: argument.unit.or(Some(unit)), ..argument });
    }
    let [function] = names.as_slice() else { return None };
    let function = last_segment(function.as_str().split('<').next()?);
    let is_type = ["int", "uint", "float", "byte"].iter().any(|it| function.trim_end_matches(char::is_numeric) == *it);
    let is_wrapper = ["Some", "Self", "Duration", "static_cast", "valueOf"].contains(&function);
    (is_type || is_wrapper || function.ends_with("_t") || function.ends_with("_C")).then_some(argument)
}

fn literal(text: &str) -> Option<Amount> {
    let text = text.replace(['_', '\''], "").to_ascii_lowercase();
    let radix = [("0x", 16), ("0b", 2), ("0o", 8)].into_iter().find(|(prefix, _)| text.starts_with(prefix));
    if let Some((prefix, radix)) = radix {
        let digits = text[prefix.len()..].split(|it: char| !it.is_digit(radix)).next()?;
        return Some(Amount::plain(u128::from_str_radix(digits, radix).ok()? as f64));
    }
    let (digits, suffix) = text.split_at(text.find(|it: char| it.is_alphabetic() && it != 'e').unwrap_or(text.len()));
    let unit = match suffix {
        "min" => time_unit("minutes"),
        "h" => time_unit("hours"),
        _ => time_unit(suffix),
    };
    Some(Amount { number: digits.parse().ok()?, unit })
}

/// `time.Second`, or a status such as `http.StatusNotFound`, `HTTPStatus.NOT_FOUND` or `SC_NOT_FOUND`.
fn library_constant(path: &str) -> Option<Amount> {
    if let Some(unit) = path.strip_prefix("time.").and_then(|unit| time_unit(&unit.to_ascii_lowercase())) {
        return Some(Amount { number: 1.0, unit: Some(unit) });
    }
    let is_marker = |part: &String| STATUS_WORDS.contains(&part.as_str());
    if !name_parts(path).iter().any(is_marker) {
        return None;
    }
    let parts = name_parts(last_segment(path));
    let reason: String = parts.into_iter().skip_while(|it| is_marker(it) || it.starts_with(char::is_numeric)).collect();
    HTTP_STATUSES.get(&reason).map(|&code| Amount::plain(code.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_languages_way_to_write_a_constant_gives_its_amount() {
        let resolve = |name: &str| (name == "limits::MAX").then_some(Amount::plain(8.0));
        for (expression, key) in [
            ("60 * 1000", "60000"),
            ("(unsigned long) 0x7Eu /* flag */", "126"),
            ("{64U}", "64"),
            ("1 << 10 | 1", "1025"),
            ("2**31 - 1", "2147483647"),
            ("1_000.5f", "1000.5"),
            ("0.1 * 3", "0.3"),
            ("-1e-3", "-0.001"),
            ("limits::MAX as u16 - 1", "7"),
            ("static_cast<int>(4)", "4"),
            ("options.port ?? 80", "80"),
            ("time.Second * 60", "60 s"),
            ("Duration::from_millis(1500)", "1.5 s"),
            ("TimeUnit.MINUTES.toMillis(2)", "120 s"),
            ("timedelta(hours=6)", "21600 s"),
            ("250ms", "0.25 s"),
            ("http.StatusTooManyRequests", "429"),
            ("status.HTTP_404_NOT_FOUND", "404"),
        ] {
            assert_eq!(
                Amount::of(expression, &resolve).map(|it| it.keys().remove(0)).as_deref(),
                Some(key),
                "{expression}"
            );
        }
    }

    #[test]
    fn what_is_told_by_sight_agrees_with_the_grammar() {
        let resolve = |name: &str| Some(Amount::plain(name.len() as f64));
        let pieces = ["", "0", "7", "0x", "0b", "e", "f", "ms", "_", ".", "::", "'", "\"", "MAX", "as"];
        let pairs = Vec::from_iter(pieces.iter().flat_map(|first| pieces.map(|second| format!("{first}{second}"))));
        for code in pairs.iter().flat_map(|pair| pieces.map(|last| format!("{pair}{last}"))) {
            let parsed = AmountGrammar::parse(Rule::constant, &code).ok().and_then(|mut pairs| pairs.next());
            let by_grammar = parsed.and_then(|pair| evaluate(pair, &resolve)).filter(|it| it.number.is_finite());
            assert_eq!(Amount::of(&code, &resolve), by_grammar, "{code}");
        }
    }

    #[test]
    fn what_is_computed_has_no_amount() {
        for expression in ["size + 1", "read(5)", "1 / 0", "'5'", "[1]", "", &"(".repeat(5000)] {
            assert_eq!(Amount::of_literal(expression), None, "{expression}");
        }
    }

    #[test]
    fn the_end_of_a_name_gives_a_unit_unless_it_is_a_rate() {
        assert_eq!(Amount::plain(250.0).named("kPollMs").keys(), ["0.25 s", "250 units"]);
        assert_eq!(Amount::plain(250.0).named("TICKS_PER_SECOND").keys(), ["250"]);
    }
}
