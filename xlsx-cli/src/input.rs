//! The arguments that name a workbook and open it.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use xlsx_serde::{ErrorKind, Workbook};

#[derive(clap::Args)]
pub(crate) struct Input {
    /// An xlsx, xls, xlsb, ods or CSV file, or - for standard input
    file: PathBuf,

    /// The password of an encrypted file; a terminal asks for it when needed
    #[arg(long, env = "XLSX_PASSWORD", hide_env_values = true)]
    #[arg(allow_hyphen_values = true, help_heading = "Input")]
    password: Option<String>,

    /// The encoding of a CSV file, such as windows-1252 or GBK [default: UTF-8]
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    encoding: Option<String>,

    /// The separator of a CSV file [default: found among , ; tab |]
    #[arg(long, value_name = "CHAR", value_parser = separator, help_heading = "Input")]
    input_separator: Option<char>,
}

impl Input {
    pub(crate) fn open(&self) -> Result<Workbook> {
        let mut options = Workbook::options();
        if let Some(password) = self.password.as_ref().filter(|it| !it.is_empty()) {
            options = options.password(password);
        }
        if let Some(encoding) = &self.encoding {
            options = options.encoding(encoding);
        }
        if let Some(separator) = self.input_separator {
            options = options.separator(separator);
        }
        if self.file == Path::new("-") {
            return Ok(options.open_reader(io::stdin().lock())?);
        }
        match options.open(&self.file) {
            Err(error) if error.kind() == ErrorKind::PasswordRequired && self.can_ask_again() => {
                let password = rpassword::prompt_password("Password: ")?;
                Ok(options.password(password).open(&self.file)?)
            }
            opened => Ok(opened?),
        }
    }

    /// A pipe cannot be read twice.
    fn can_ask_again(&self) -> bool {
        io::stdin().is_terminal() && self.file.is_file()
    }

    /// Refuses an output path that would replace the workbook.
    pub(crate) fn protect_from(&self, output: &Path) -> Result<()> {
        let is_stdin = self.file == Path::new("-");
        let input = if is_stdin {
            Path::new("/dev/stdin")
        } else {
            &self.file
        };
        if let (Ok(input), Ok(other)) = (input.canonicalize(), output.canonicalize())
            && input == other
            && input.is_file()
        {
            bail!("{} is the input file; write to another", output.display());
        }
        Ok(())
    }
}

/// Reads a separator argument.
pub(crate) fn separator(text: &str) -> Result<char> {
    match text.parse::<char>() {
        _ if text.eq_ignore_ascii_case("tab") || text == r"\t" => Ok('\t'),
        Ok(one) if one.is_ascii() && !one.is_alphanumeric() && !"\"'\r\n".contains(one) => Ok(one),
        _ => bail!("give one ASCII punctuation mark other than a quote, or the word tab"),
    }
}
