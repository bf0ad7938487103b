//! What the training recipe needs of the engine. None of this is part of the stable API.

use std::string::String;
use std::vec::Vec;

use serde_json::{Value, json};

use crate::acoustic::Evidence;
use crate::acoustic::evidence::{Frames, column};
use crate::error::Result;
use crate::score::description;
use crate::text::{Script, Sound};

/// Mixes in the noise filter's output.
pub fn denoise(samples: &mut [f32], strength: f32) {
    crate::audio::denoise::filter(samples, strength);
}

/// The evidence's log-probabilities and states, frame by frame.
pub fn unpack(evidence: &Evidence) -> Vec<f32> {
    let frames = evidence.rows.iter().zip(0..);
    frames.flat_map(|(row, frame)| row.iter().chain(evidence.states_at(frame))).copied().collect()
}

/// The words and phrases as JSON, and the features of every spoken sound in turn.
pub fn describe(script: Script, evidence: &Evidence) -> Result<(String, Vec<f32>)> {
    let (phrases, words) = description::describe(script, evidence)?;
    let columns =
        |form: &[Sound]| form.iter().map(|sound| column(sound.phone())).collect::<Vec<_>>();
    let words = words.iter().enumerate().map(|(index, word)| {
        let Frames { start, end } = word.reach;
        let forms: Vec<_> = crate::align::forms(&script, index).map(columns).collect();
        json!({"form": columns(&word.form), "forms": forms, "reach": [start, end], "stress_lead": word.stress_lead})
    });
    let spoken = phrases.iter().map(|p| json!({"words": p.words, "delivery": p.delivery.values()}));
    let outline = json!({"words": Value::from_iter(words), "phrases": Value::from_iter(spoken)});
    let features =
        phrases.iter().flat_map(|phrase| &phrase.features).flat_map(|sound| sound.values());
    Ok((std::format!("{outline}"), features.copied().collect()))
}
