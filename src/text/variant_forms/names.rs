//! The words that name a variant or one of its rules, in a key, a title, a value or a link.

/// Each is singular, and written as one word.
#[rustfmt::skip]
const RULE_WORDS: &[&str] = &[
    "antidiagonal",
    "antiking", "antiknight", "argyle", "arrow", "betweenline", "cage", "colorsudoku",
    "coloursudoku", "diagonal", "disjoint", "disjointgroup", "evencell", "evenodd", "extraregion",
    "greaterthan", "hyper", "inequality", "irregular", "jigsaw", "killer", "killercage",
    "kingsmove", "knightsmove", "kropki", "littlekiller", "littlekillersum", "nonconsecutive",
    "nonomino", "oddcell", "oddeven", "palindrome", "regionsumline", "renban", "sandwich",
    "sandwichsum", "skyscraper", "squiggly", "sudokux", "thermo", "thermometer", "whisper",
    "windoku", "xsudoku", "xsum", "xv",
];

pub fn is_among(word: &str, known: &[&str]) -> bool {
    let singular = word.strip_suffix('s').unwrap_or(word);
    known.iter().any(|&known| known == word || known == singular)
}

/// In lower case. Words part at anything but a letter, and at a capital as in `antiKnight`.
pub fn words(text: &str) -> Vec<String> {
    let letters: Vec<_> = text.chars().take(1000).collect();
    let runs = letters.chunk_by(|a, b| {
        a.is_alphabetic() && b.is_alphabetic() && (a.is_uppercase() || !b.is_uppercase())
    });
    let lower = |run: &[char]| run.iter().map(char::to_ascii_lowercase).collect();
    runs.filter(|run| run[0].is_alphabetic()).map(lower).collect()
}

/// As [`is_among`], with or without "sudoku" at either end.
fn names_any(word: &str, known: &[&str]) -> bool {
    let bare = word.strip_prefix("sudoku").or(word.strip_suffix("sudoku"));
    [Some(word), bare].into_iter().flatten().any(|word| is_among(word, known))
}

pub fn is_rule_word(word: &str) -> bool {
    names_any(word, RULE_WORDS)
}

pub fn is_killer(word: &str) -> bool {
    names_any(word, &["killer", "cage", "killercage"])
}

pub fn is_jigsaw(word: &str) -> bool {
    names_any(word, &["jigsaw", "irregular", "nonomino", "squiggly"])
}

/// The name in `Variant`'s rules, if a word says all that there is to its rule.
pub fn whole_rule(word: &str) -> Option<&'static str> {
    let rules: [(_, &[&str]); 6] = [
        ("diagonal", &["diagonal", "x"]),
        ("windoku", &["windoku", "hyper"]),
        ("disjoint-groups", &["disjoint", "disjointgroup"]),
        ("anti-knight", &["antiknight", "knightsmove"]),
        ("anti-king", &["antiking", "kingsmove"]),
        ("nonconsecutive", &["nonconsecutive"]),
    ];
    rules.into_iter().find(|(_, words)| names_any(word, words)).map(|(rule, _)| rule)
}

/// The variant or rule that some text mentions. A diagonal symmetry is none.
pub fn variant_in(text: &str) -> Option<String> {
    let words = words(text);
    let pairs = words.windows(2).map(<[String]>::concat);
    let found = pairs.chain(words.iter().cloned()).find(|word| is_rule_word(word));
    let is_symmetry = words.iter().any(|word| word.starts_with("symmetr"));
    found
        .filter(|_| !is_symmetry)
        .or_else(|| text.trim().eq_ignore_ascii_case("x").then(|| "x".into()))
}
