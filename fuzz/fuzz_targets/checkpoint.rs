//! Checkpoints, also with their checksums put right.

#![no_main]

use dlx_cover::Checkpoint;
use sha2::{Digest, Sha256};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let body = &bytes[..bytes.len().saturating_sub("sha256 \n".len() + 64)];
    let digest = String::from_iter(Sha256::digest(body).iter().map(|byte| format!("{byte:02x}")));
    let job = body.split(|&byte| byte == b'\n').nth(1).and_then(|line| line.strip_prefix(b"job "));
    let checkpoint = Checkpoint::new(&String::from_utf8_lossy(job.unwrap_or_default()), |_| ());
    for content in [bytes, &[body, format!("sha256 {digest}\n").as_bytes()].concat()] {
        let _ = checkpoint.load(content);
    }
});
