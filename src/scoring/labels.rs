//! Reads the list of a model's labels, as the usual toolkits save it.

use std::collections::BTreeMap;

use anyhow::{Result, bail};

/// Hugging Face's `vocab.json`, a JSON list, a label on each line, or Kaldi's `label index` lines.
pub fn parse(text: &str) -> Result<Vec<String>> {
    if let Ok(listed) = serde_json::from_str(text) {
        return Ok(listed);
    }
    let lines: Vec<_> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let mut numbered: Vec<(String, usize)> = if text.trim_start().starts_with('{') {
        serde_json::from_str::<BTreeMap<_, _>>(text)?.into_iter().collect()
    } else if let Some(numbered) = lines.iter().copied().map(with_index).collect() {
        numbered
    } else if let Some(line) =
        lines.iter().find(|line| line.len() > 1 && line.contains([' ', '\t', ',']))
    {
        bail!("\"{line}\" is not one label; give a label on each line, with or without its index");
    } else {
        return Ok(lines.into_iter().map(Into::into).collect());
    };
    numbered.sort_by_key(|(_, index)| *index);
    match numbered.iter().enumerate().find(|(place, (_, index))| place != index) {
        Some((place, _)) => bail!("the indices must count up from 0, but go wrong at {place}"),
        None => Ok(numbered.into_iter().map(|(label, _)| label).collect()),
    }
}

fn with_index(line: &str) -> Option<(String, usize)> {
    // The label of a space leaves its index alone on the line.
    let (label, index) = line.rsplit_once([' ', '\t', ',', ';']).unwrap_or(("", line));
    Some((label.trim().into(), index.parse().ok()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_usual_form_gives_the_same_labels() {
        for text in [
            r#"{"θ": 2, "[PAD]": 0, "s": 1}"#,
            r#"["[PAD]", "s", "θ"]"#,
            "[PAD]\r\ns\r\n\r\nθ\r\n",
            "[PAD] 0\nθ\t2\ns 1\n",
        ] {
            assert_eq!(parse(text).unwrap(), ["[PAD]", "s", "θ"], "{text}");
        }
    }

    #[test]
    fn a_list_that_could_shift_the_labels_is_refused() {
        assert!(parse("a 0\nb 2").unwrap_err().to_string().contains("at 1"));
        assert!(parse("My labels\na\nb").unwrap_err().to_string().contains("My labels"));
    }
}
