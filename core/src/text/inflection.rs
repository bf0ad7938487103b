//! Regular endings, for words whose stem alone is listed.

use core::fmt::Write;

use super::spelling::Spelling;
use super::{Phone, Sound};

/// An ending whose sounds follow from the stem's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    S,
    Ed,
    Ing,
    /// The *-in'* of *goin'*.
    In,
    Ly,
    Ness,
    Less,
    Will,
    Would,
    Have,
}

const ENDINGS: [(&str, Ending); 12] = [
    ("'s", Ending::S),
    ("'ll", Ending::Will),
    ("'d", Ending::Would),
    ("'ve", Ending::Have),
    ("ness", Ending::Ness),
    ("less", Ending::Less),
    ("s", Ending::S),
    ("es", Ending::S),
    ("ed", Ending::Ed),
    ("ing", Ending::Ing),
    ("in'", Ending::In),
    ("ly", Ending::Ly),
];
/// Shorter stems are mostly accidents of spelling.
const SHORTEST_STEM: usize = 3;

/// Each stem and ending that a lower-case word's spelling allows, likeliest first.
pub(super) fn analyses(word: &str) -> impl Iterator<Item = (Spelling, Ending)> {
    ENDINGS.into_iter().flat_map(move |(suffix, ending)| {
        let rest = word.strip_suffix(suffix).unwrap_or_default();
        let is_clitic = suffix.starts_with('\'');
        let fits = rest.len() >= if is_clitic { 1 } else { SHORTEST_STEM };
        let before_vowel = suffix.starts_with(['e', 'i']);
        let is_doubled = matches!(rest.as_bytes(), [.., one, other] if one == other);
        let stems = [
            (before_vowel && !is_doubled).then_some((rest, "e")),
            (suffix != "s" || !rest.ends_with('s')).then_some((rest, "")),
            rest.get(..rest.len().saturating_sub(1))
                .filter(|_| before_vowel && is_doubled)
                .map(|stem| (stem, "")),
            rest.strip_suffix('i').filter(|_| !is_clitic && suffix != "s").map(|stem| (stem, "y")),
        ];
        stems.into_iter().flatten().filter(move |_| fits).filter_map(move |(start, end)| {
            let mut stem = Spelling::new();
            write!(stem, "{start}{end}").ok().map(|()| (stem, ending))
        })
    })
}

impl Ending {
    pub fn is_verbal(self) -> bool {
        matches!(self, Self::Ed | Self::Ing | Self::In)
    }

    pub fn sounds_after(self, stem: &[Sound]) -> impl Iterator<Item = Sound> + use<> {
        use Phone as P;
        let last = stem.last().map_or(P::AH, |sound| sound.phone);
        let is_voiceless = matches!(last, P::P | P::T | P::K | P::F | P::TH | P::S | P::SH | P::CH);
        let phones: &[Phone] = match (self, last) {
            (Self::S, P::S | P::Z | P::SH | P::ZH | P::CH | P::JH) => &[P::IH, P::Z],
            (Self::S, _) if is_voiceless => &[P::S],
            (Self::S, _) => &[P::Z],
            (Self::Ed | Self::Would, P::T | P::D) => &[P::IH, P::D],
            (Self::Ed, _) if is_voiceless => &[P::T],
            (Self::Would, _) if is_voiceless => &[P::AH, P::D],
            (Self::Ed | Self::Would, _) => &[P::D],
            (Self::Ing, _) => &[P::IH, P::NG],
            (Self::In, _) => &[P::IH, P::N],
            (Self::Ly, P::L) => &[P::IY],
            (Self::Ly, _) => &[P::L, P::IY],
            (Self::Ness, _) => &[P::N, P::AH, P::S],
            (Self::Less, _) => &[P::L, P::AH, P::S],
            (Self::Will, _) if last.is_vowel() => &[P::L],
            (Self::Will, _) => &[P::AH, P::L],
            (Self::Have, _) if last.is_vowel() => &[P::V],
            (Self::Have, _) => &[P::AH, P::V],
        };
        phones.iter().copied().map(Sound::weak)
    }
}
