//! A worker whose JIT has faults. It passes each request on to a real worker, with one opcode
//! changed into another, so wrong results, crashes and endless loops all come from real code.
//!
//! `MOCK_FAULTS` is a list such as `win-x64 hoist sub>add, linux-x64 min not>die`: a target or `all`; `min`
//! for every level, or the pass that the fault needs; an opcode; and what becomes of it.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::os::fd::AsFd;
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tatsu_cil::Module;
use tatsu_cil::il::{Opcode, instructions};
use tatsu_cil::model::Assembly;

/// The test executable is also the mock, by way of the script `faulty-worker`.
#[test]
fn serves_or_miscompiles() {
    if let Ok(faults) = std::env::var("MOCK_FAULTS") {
        std::process::exit(serve(&faults).map_or(1, |()| 0));
    }
    let folder = super::folder_with(&[("p.il", super::SUBTRACTS)]);
    let image = tatsu_cil::open_program(folder.path().join("p.il")).unwrap().bytes().to_vec();
    let changed = replace(&image, "sub", "add").unwrap();
    assert_eq!(replace(&changed, "sub", "add"), None);
}

fn serve(faults: &str) -> io::Result<()> {
    let mut campaign = BufReader::new(File::from(io::stdin().as_fd().try_clone_to_owned()?));
    let mut real = Command::new(env!("CARGO_BIN_EXE_tatsu"));
    let mut real =
        real.arg("campaign-worker").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut requests = real.stdin.take().unwrap();
    let mut replies = BufReader::new(real.stdout.take().unwrap()).lines();
    writeln!(campaign.get_mut(), "{}", replies.next().unwrap()?)?;

    let (mut upload, mut image, mut line) = (Value::Null, Vec::new(), String::new());
    'requests: while campaign.read_line(&mut line)? > 0 {
        let mut request: Value = serde_json::from_str(&std::mem::take(&mut line))?;
        if let Some(size) = request["program"]["size"].as_u64() {
            (upload, image) = (request["program"].take(), vec![0; size as usize]);
            campaign.read_exact(&mut image)?;
        }
        let mut image = image.clone();
        for (from, to) in faults_in(faults, &request["configuration"]) {
            let Some(changed) = replace(&image, from, to) else { continue };
            match to {
                "die" => std::process::abort(),
                "stall" => return campaign.read_line(&mut line).map(drop),
                "panic" => {
                    let fault = json!({ "kind": "compiler-panic", "signature": from,
                        "description": format!("cannot compile <{from}> | `{from}`") });
                    let run = json!({ "Ok": { "ending": { "Fault": fault }, "output": "" } });
                    writeln!(campaign.get_mut(), "{run}")?;
                    continue 'requests;
                }
                _ => image = changed,
            }
        }
        upload["size"] = image.len().into();
        request["program"] = upload.clone();
        requests.write_all(&[format!("{request}\n").as_bytes(), &image].concat())?;
        writeln!(campaign.get_mut(), "{}", replies.next().unwrap()?)?;
    }
    drop(requests);
    real.wait().map(drop)
}

fn faults_in<'a>(faults: &'a str, configuration: &Value) -> Vec<(&'a str, &'a str)> {
    let applies = |fault: &'a str| {
        let [target, pass, change] = Vec::from_iter(fault.split_whitespace())[..] else {
            return None;
        };
        let is_off =
            configuration["options"].as_array()?.contains(&json!(format!("disable={pass}")));
        let runs = pass == "min" || configuration["level"] != "min" && !is_off;
        let is_target = target == "all" || configuration["target"] == target;
        let is_compiled = is_target && configuration["engine"] != "interp";
        change.split_once('>').filter(|_| runs && is_compiled)
    };
    faults.split(',').filter_map(applies).collect()
}

/// `None` if the program lacks the opcode `from`.
fn replace(image: &[u8], from: &str, to: &str) -> Option<Vec<u8>> {
    let mut assembly = Assembly::load(&Module::from_bytes(image.to_vec()).ok()?).ok()?;
    let to = (0..0xfe).find(|&byte| Opcode::from_value(byte).is_some_and(|it| it.name() == to));
    let mut has_opcode = false;
    for body in assembly.methods.iter_mut().filter_map(|(_, method)| method.body.as_mut()) {
        let matching = instructions(&body.code.il).flatten().filter(|it| it.opcode.name() == from);
        for offset in Vec::from_iter(matching.map(|it| it.offset as usize)) {
            body.code.il[offset] = to.unwrap_or_default() as u8;
            has_opcode = true;
        }
    }
    has_opcode.then(|| assembly.to_bytes().unwrap())
}
