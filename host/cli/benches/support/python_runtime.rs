//! Python, for a benchmark that has an engine of its own.

use agon_engine::Options;
use agon_engine::runtime::PythonFiles;

pub fn add_to(options: &mut Options) {
    let files = PythonFiles {
        shim: agon_bundled::PYTHON_SHIM,
        rules: agon_bundled::PYTHON_RULES,
        package: agon_bundled::PYTHON_PACKAGE,
    };
    options.add_python(std::env::var_os("AGON_PYTHON").map(Into::into), files);
}
