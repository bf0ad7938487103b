//! Maps a model's own labels onto the engine's sounds.

use std::string::String;
use std::vec::Vec;
use std::{format, vec};

use serde::{Deserialize, Serialize};

use super::evidence::{BLANK, COLUMNS, column};
use crate::error::{Error, Result, error};
use crate::text::Phone;

/// Symbols beyond each sound's own IPA. A symbol may stand for two sounds. The longest that a
/// label starts with counts, so that length marks and other diacritics do not matter.
const IPA: &str = "ɑ:AA ɒ:AA,AO a:AA,AE ɔ:AO ɛ:EH ɜ:ER ɝ:ER ɚ:ER ə˞:ER ə:AH ɐ:AH ᵻ:IH ɨ:IH i:IY u:UW \
    ʉ:UW o:OW əʊ:OW ej:EY aj:AY ɑɪ:AY aw:AW ɑʊ:AW ɔj:OY oɪ:OY ʧ:CH ʤ:JH g:G ɹ:R ɻ:R ɾ:D,T ʔ:T ɫ:L \
    əl:L ɦ:HH ʍ:W ɱ:M";
/// TIMIT's additions to ARPAbet.
const TIMIT: &str = "ax:AH ax-h:AH ix:IH axr:ER ux:UW el:L em:M en:N nx:N eng:NG hv:HH dx:D,T q:T";
/// Where a model lacks a sound, it shares that of the first of these which the model has.
const STAND_INS: &str = "ZH:SH AO:AA AA:AO,AE UH:UW ER:AH,R OY:AO,OW OW:AO EY:EH AY:AA,AE AW:AA,AE \
    CH:SH JH:ZH,CH NG:N DH:TH TH:DH";

fn table(entries: &str) -> impl Iterator<Item = (&str, Vec<Phone>)> {
    let pairs = entries.split_whitespace().filter_map(|entry| entry.split_once(':'));
    pairs.map(|(key, names)| (key, names.split(',').filter_map(Phone::from_arpabet).collect()))
}

fn from_arpabet(label: &str) -> Vec<Phone> {
    // Kaldi marks a sound's place in its word, as in `AH0_B`.
    let name = label.split('_').next().unwrap_or(label).trim_end_matches(['0', '1', '2']);
    let own = Phone::from_arpabet(name).map(|phone| vec![phone]);
    let timit =
        || table(TIMIT).find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|entry| entry.1);
    own.or_else(timit).unwrap_or_default()
}

fn from_ipa(label: &str) -> Vec<Phone> {
    if ["sil", "sp", "spn", "pau", "h#", "blank", "pad", "unk"].contains(&label) {
        return Vec::new();
    }
    let bare = label.replace(['ˈ', 'ˌ', '\u{361}', '\u{35c}'], "").replace("ɛɪ", "eɪ");
    let own = Phone::all().map(|phone| (phone.ipa(), vec![phone]));
    let fitting = own.chain(table(IPA)).filter(|(symbol, _)| bare.starts_with(symbol));
    fitting
        .max_by_key(|(symbol, _)| symbol.chars().count())
        .map(|entry| entry.1)
        .unwrap_or_default()
}

/// For each of a model's labels, the sounds that it stands for. None makes it a blank.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "Vec<String>", try_from = "Vec<String>")]
pub struct Inventory(Vec<Vec<Phone>>);

impl Default for Inventory {
    /// The blank, then [`Phone::all`].
    fn default() -> Self {
        Self([Vec::new()].into_iter().chain(Phone::all().map(|phone| vec![phone])).collect())
    }
}

impl Inventory {
    /// Reads a model's labels, in ARPAbet or IPA, in the order of its outputs. A label that is no
    /// sound, such as `<pad>` or `|`, counts as the blank.
    ///
    /// Also returns each sound that the model lacks, with the one that stands in for it.
    pub fn from_labels(labels: &[impl AsRef<str>]) -> Result<(Self, Vec<(Phone, Phone)>)> {
        let read = |notation: fn(&str) -> Vec<Phone>| {
            Self(labels.iter().map(|label| notation(label.as_ref().trim())).collect())
        };
        let (arpabet, ipa) = (read(from_arpabet), read(from_ipa));
        let is_arpabet = arpabet.missing().count() <= ipa.missing().count();
        let mut inventory = if is_arpabet { arpabet } else { ipa };
        let mut borrowed = Vec::new();
        for (name, stand_ins) in table(STAND_INS) {
            let lacking = inventory.missing().find(|phone| phone.arpabet() == name);
            let stand_in = stand_ins.into_iter().find(|&phone| inventory.has(phone));
            if let Some((lacking, stand_in)) = lacking.zip(stand_in) {
                let lenders = inventory.0.iter_mut().filter(|phones| phones.contains(&stand_in));
                lenders.for_each(|phones| phones.push(lacking));
                borrowed.push((lacking, stand_in));
            }
        }
        let missing: Vec<_> =
            inventory.missing().map(|phone| format!("/{}/", phone.ipa())).collect();
        if !missing.is_empty() {
            let missing = missing.join(" ");
            return Err(error!(
                BadArgument,
                "the labels must cover English, but none is {missing}"
            ));
        }
        if !inventory.0.iter().any(Vec::is_empty) {
            return Err(error!(
                BadArgument,
                "the labels must include the CTC blank, such as <pad>"
            ));
        }
        Ok((inventory, borrowed))
    }

    fn has(&self, phone: Phone) -> bool {
        self.0.iter().any(|phones| phones.contains(&phone))
    }

    fn missing(&self) -> impl Iterator<Item = Phone> {
        Phone::all().filter(|&phone| !self.has(phone))
    }

    pub(crate) fn label_count(&self) -> usize {
        self.0.len()
    }

    /// One frame's log-probabilities, by the engine's columns.
    pub(crate) fn translate(&self, log_probs: &[f32]) -> [f32; COLUMNS] {
        let mut row = [f32::MIN_POSITIVE; COLUMNS];
        for (phones, log_prob) in self.0.iter().zip(log_probs) {
            let share = log_prob.exp() / phones.len().max(1) as f32;
            phones.iter().for_each(|&phone| row[column(phone)] += share);
            row[BLANK] += if phones.is_empty() { share } else { 0.0 };
        }
        row.map(f32::ln)
    }
}

impl From<Inventory> for Vec<String> {
    fn from(inventory: Inventory) -> Self {
        let names =
            |phones: &Vec<Phone>| phones.iter().map(|p| p.arpabet()).collect::<Vec<_>>().join(" ");
        inventory.0.iter().map(names).collect()
    }
}

impl TryFrom<Vec<String>> for Inventory {
    type Error = Error;

    fn try_from(labels: Vec<String>) -> Result<Self> {
        let phone =
            |name| Phone::from_arpabet(name).ok_or_else(|| error!(BadPack, "{name} is no sound"));
        let phones = labels.iter().map(|names| names.split_whitespace().map(phone).collect());
        phones.collect::<Result<_>>().map(Self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sounds_of(labels: &str, label: &str) -> String {
        let labels: Vec<_> = labels.split(' ').collect();
        let names: Vec<String> = Inventory::from_labels(&labels).unwrap().0.into();
        names[labels.iter().position(|&known| known == label).unwrap()].clone()
    }

    const ESPEAK: &str = "<pad> | ɑːɹ æ ʌ ə ɔː aʊ aɪ b t͡ʃ d ð ɛ ɚ eɪ f ɡ h ɪ ˈiː dʒ k l m n ŋ oʊ ɔɪ p ɹ \
        s ʃ t θ ʊ uː v w j z ɾ sil";

    #[test]
    fn ipa_labels_are_read_whatever_their_marks() {
        let wanted =
            [("ɑːɹ", "AA"), ("t͡ʃ", "CH"), ("ˈiː", "IY"), ("j", "Y"), ("aɪ", "AY"), ("ɾ", "D T")];
        for (label, sounds) in wanted.into_iter().chain([("|", ""), ("sil", ""), ("ʃ", "SH ZH")]) {
            assert_eq!(sounds_of(ESPEAK, label), sounds, "{label}");
        }
    }

    #[test]
    fn arpabet_labels_are_read_in_any_case_and_with_stress() {
        let plain: Vec<_> = Phone::all().map(|phone| phone.arpabet().to_lowercase()).collect();
        let labels = format!("[PAD] AH0 ax h# {}", plain.join(" "));
        for (label, sounds) in [("AH0", "AH"), ("ax", "AH"), ("y", "Y"), ("h#", "")] {
            assert_eq!(sounds_of(&labels, label), sounds, "{label}");
        }
    }

    #[test]
    fn a_model_that_cannot_hear_english_is_refused_by_name() {
        let labels: Vec<_> = ESPEAK.split(' ').filter(|&label| label != "v").collect();
        assert!(Inventory::from_labels(&labels).unwrap_err().message().ends_with("/v/"));
    }

    #[test]
    fn labels_of_one_sound_are_summed() {
        let inventory =
            Inventory(vec![vec![], vec![Phone::AH], vec![Phone::AH], vec![Phone::D, Phone::T]]);
        let row = inventory.translate(&[0.1_f32, 0.2, 0.3, 0.4].map(f32::ln)).map(f32::exp);
        for (at, wanted) in [(BLANK, 0.1), (column(Phone::AH), 0.5), (column(Phone::T), 0.2)] {
            assert!((row[at] - wanted).abs() < 1e-6);
        }
    }
}
