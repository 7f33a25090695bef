//! Writes the command that shows one method's diff again.

use serde::Serialize;
use tatsu_diff_worker::{Input, Origin};

use crate::inputs::Inputs;
use crate::sides::{Both, Setting, Side};

/// One `MethodDef` in one setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Place {
    pub input: u32,
    pub token: u32,
    pub setting: u32,
}

/// A name for an input or a setting, and its part of a command, quoted for a shell.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Named {
    pub name: String,
    pub arguments: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Commands {
    pub inputs: Vec<Named>,
    /// Their arguments choose the sides too.
    pub settings: Vec<Named>,
}

impl Commands {
    pub fn new(inputs: &Inputs, settings: &[Setting], sides: &Both<Side>) -> Commands {
        let input = |Input { source, .. }: &Input| {
            let mut words = match &source.origin {
                Origin::File => vec![source.file.display().to_string()],
                Origin::Collection(path) => vec![path.display().to_string()],
                Origin::BuiltIn => Vec::new(),
            };
            if source.origin != Origin::File {
                words.extend(["--assembly".to_owned(), source.name.clone()]);
            }
            if let Some(framework) = inputs.framework() {
                words.extend(["--framework".to_owned(), framework.display().to_string()]);
            }
            Named { name: source.name.clone(), arguments: quoted(&words) }
        };
        let setting = |setting: &Setting| {
            let mut words = ["--target", setting.target.name(), "--opt", setting.level.name()]
                .map(str::to_owned)
                .to_vec();
            for Side { role, argument, options, .. } in [&sides.base, &sides.diff] {
                words.extend(argument.iter().flat_map(|jit| [format!("--{role}"), jit.clone()]));
                let flag = format!("--{role}-option");
                words.extend(options.iter().flat_map(|option| [flag.clone(), option.clone()]));
            }
            Named { name: setting.name(), arguments: quoted(&words) }
        };
        let (inputs, settings) = (inputs.iter().map(input), settings.iter().map(setting));
        Commands { inputs: inputs.collect(), settings: settings.collect() }
    }

    pub fn input(&self, place: Place) -> &Named {
        &self.inputs[place.input as usize]
    }

    pub fn setting(&self, place: Place) -> &Named {
        &self.settings[place.setting as usize]
    }

    pub fn command(&self, place: Place) -> String {
        let (input, setting) = (&self.input(place).arguments, &self.setting(place).arguments);
        format!("tatsu asmdiffs {input} --method {:#010x} {setting}", place.token)
    }
}

fn quoted(words: &[String]) -> String {
    let quote = |word: &String| match word.bytes().all(is_plain) && !word.is_empty() {
        true => word.clone(),
        false => shlex::Quoter::new().allow_nul(true).quote(word).unwrap_or_default().into_owned(),
    };
    words.iter().map(quote).collect::<Vec<_>>().join(" ")
}

/// `shlex` also quotes `=`, which means nothing in an argument.
fn is_plain(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"=-_./".contains(&byte)
}
