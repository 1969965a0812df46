use std::collections::BTreeMap;
use std::error::Error;
use std::process::Command;

/// Runs a rival's script, which prints its figures as JSON.
pub fn run(arguments: &[&str]) -> Result<BTreeMap<String, f64>, Box<dyn Error>> {
    let python = std::env::var("SCHEDLAB_PYTHON")
        .map_err(|_| "SCHEDLAB_PYTHON must name a Python with SimPy, SAGA and HiGHS")?;
    let output = Command::new(python).args(arguments).output()?;
    Ok(serde_json::from_slice(&output.stdout)
        .map_err(|_| String::from_utf8_lossy(&output.stderr).into_owned())?)
}
