//! `kfold-lab site`.

use super::{Failure, print};
use std::fs;
use std::path::Path;

const NOT_BUILT_IN: &str = "This copy of the command does not hold the site. Use the command that the Python package \
                            installs, or run `tools/dev build` in the source folder.";

pub fn write(site: Option<&Path>, folder: &Path) -> Result<(), Failure> {
    let (site, index) = (site.ok_or(NOT_BUILT_IN.to_owned())?, folder.join("index.html"));
    if fs::read(&index).is_ok_and(|page| !String::from_utf8_lossy(&page).contains("data-engine")) {
        Err(format!(
            "{} already exists and was not written by kfold-lab. Choose another folder, so that it is not overwritten.",
            index.display()
        ))?;
    }
    let copy = || -> std::io::Result<()> {
        fs::create_dir_all(folder)?;
        for file in fs::read_dir(site)? {
            let file = file?;
            // A copy would keep the permissions of an installation, which may be read-only.
            fs::write(folder.join(file.file_name()), fs::read(file.path())?)?;
        }
        Ok(())
    };
    copy().map_err(|error| format!("{} cannot be written: {error}.", folder.display()))?;
    print(&format!(
        "Wrote the site to {}. Put that folder on any web server, or open kfold-lab.html in it, which works offline.\n",
        folder.display()
    ))
}
