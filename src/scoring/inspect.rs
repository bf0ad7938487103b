//! `elocute phones` and `elocute pronounce`: the two halves of scoring, each on its own.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use elocute_core::audio::Recording;
use elocute_core::text::Prompt;
use serde::Serialize;
use serde_json::json;

use super::output;
use super::settings::{AudioSettings, PackChoice, TextSettings};

#[derive(Args)]
pub struct PhonesArguments {
    /// The recording
    audio: PathBuf,
    /// Print JSON, with each sound's times
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: AudioSettings,
    #[command(flatten)]
    pack: PackChoice,
}

#[derive(Serialize)]
struct Heard {
    phone: &'static str,
    arpabet: &'static str,
    start: f32,
    end: f32,
}

#[derive(Serialize)]
struct Phones {
    phones: Vec<Heard>,
}

pub fn phones(arguments: &PhonesArguments) -> Result<()> {
    let (recording, mut session) =
        (Recording::open(&arguments.audio)?, arguments.pack.engine()?.session());
    let heard = session.listen(&recording, arguments.settings.options())?.phones();
    let phones = heard.map(|h| Heard {
        phone: h.phone.ipa(),
        arpabet: h.phone.arpabet(),
        start: h.start,
        end: h.end,
    });
    if arguments.json {
        return output::print_json(&Phones { phones: phones.collect() });
    }
    let symbols: Vec<_> = phones.map(|heard| heard.phone).collect();
    Ok(writeln!(std::io::stdout(), "{}", symbols.join(" "))?)
}

#[derive(Args)]
pub struct PronounceArguments {
    /// The text
    #[arg(allow_negative_numbers = true)]
    text: String,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    settings: TextSettings,
    #[command(flatten)]
    pack: PackChoice,
}

pub fn pronounce(arguments: &PronounceArguments) -> Result<()> {
    let options = arguments.settings.options();
    let prompt = arguments
        .pack
        .with_pack(|pack| Ok(Prompt::new(&pack.lexicon(), &arguments.text, &options)?))?;
    if arguments.json {
        let words = prompt.words().map(|word| {
            let span = [word.span().start, word.span().end];
            json!({"text": word.text(), "span": span, "forms": word.forms(), "guessed": word.guessed()})
        });
        return output::print_json(&json!({"words": words.collect::<Vec<_>>()}));
    }
    for word in prompt.words() {
        let (text, note) =
            (output::inert(word.text()), if word.guessed() { " (guessed)" } else { "" });
        writeln!(std::io::stdout(), "{text}{note}: /{}/", word.forms().join("/ /"))?;
    }
    Ok(())
}
