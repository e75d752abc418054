//! The operator's name, contact and privacy notice, for the public page.

use std::path::PathBuf;

use anyhow::Context;
use bv2_control::files;
use web_site::Community;

use crate::options::Options;
use crate::typed;

const MAX_NAME_CHARACTERS: usize = 64;
const MAX_CONTACT_CHARACTERS: usize = 254;
const MAX_NOTICE_BYTES: usize = 64 * 1024;

pub struct Settings {
    name: Option<String>,
    contact: Option<String>,
    privacy_notice: Option<PathBuf>,
}

impl Settings {
    pub fn from_options(options: &Options) -> anyhow::Result<Self> {
        let line = |option, typed, most| {
            let text = typed::text(option, typed)?;
            identity::one_line(option, text.as_deref().unwrap_or_default(), 0..=most)?;
            anyhow::Ok(text)
        };
        Ok(Self {
            name: line("--community-name", &options.community_name, MAX_NAME_CHARACTERS)?,
            contact: line("--contact", &options.contact, MAX_CONTACT_CHARACTERS)?,
            privacy_notice: options.privacy_notice.clone(),
        })
    }

    pub fn read(&self) -> anyhow::Result<Community> {
        let notice = self.privacy_notice.as_ref().map(|path| {
            files::read_text(path, MAX_NOTICE_BYTES)
                .with_context(|| format!("cannot read the --privacy-notice {}", path.display()))
        });
        let notice = notice.transpose()?.unwrap_or_default();
        let privacy_notice = notice.replace("\r\n", "\n").replace('\r', "\n");
        Ok(Community { name: self.name.clone(), contact: self.contact.clone(), privacy_notice })
    }
}
