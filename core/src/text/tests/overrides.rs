use super::{arpabet, refusal, sample_lexicon};
use crate::ErrorKind;
use crate::text::{Prompt, TextOptions};

#[test]
fn the_callers_pronunciation_wins_and_is_no_guess() {
    let options = TextOptions::default()
        .word("zyxwell", "Z AY1 K S W EH2 L")
        .word("ZYXWELL", "z ih k s w eh l")
        .word("cafe", "K AE F")
        .pronunciations([None, Some("G UW"), None, Some("Z IY"), Some("D AA")]);
    let prompt = Prompt::new(&sample_lexicon(), "Zyxwell go Café, Zyxwell да", &options).unwrap();
    assert!(prompt.words().all(|word| !word.guessed()));
    assert_eq!(arpabet(&prompt, 0), ["Z AY K S W EH L", "Z IH K S W EH L"]);
    for (position, form) in [(1, "G UW"), (2, "K AE F"), (3, "Z IY"), (4, "D AA")] {
        assert_eq!(arpabet(&prompt, position), [form]);
    }
}

#[test]
fn a_monosyllable_with_no_digit_is_stressed() {
    let options = TextOptions::default().pronunciations([Some("B AH G"), Some("DH AH0")]);
    let prompt = Prompt::new(&sample_lexicon(), "bug the", &options).unwrap();
    assert!(prompt.words().flat_map(|word| word.forms()).eq(["bʌɡ", "ðə"]));
}

#[test]
fn mistakes_are_named() {
    let by_position = |all: &[Option<&str>]| TextOptions::default().pronunciations(all.to_vec());
    let cases = [
        (by_position(&[None]), "2 words but 1"),
        (by_position(&[None, None, None]), "2 words but 3"),
        (by_position(&[None, Some("HH OW XX")]), "\"XX\" in the pronunciation of \"home\""),
        (by_position(&[Some(" "), None]), "\"go\" is empty"),
        (TextOptions::default().word("absent", "θɪŋk"), "\"θɪŋk\""),
        (TextOptions::default().word("well-known", "W EH L"), "not one word"),
    ];
    for (options, cause) in cases {
        let error = refusal("go home", &options);
        assert_eq!(error.kind(), ErrorKind::BadText);
        assert!(error.message().contains(cause), "{error}");
    }
}
