//! The worker that is built for a git revision.

fn main() -> std::io::Result<()> {
    tatsu_diff_worker::serve("the worker alone")
}
