//! What the operator says about their server on the public page.

/// Who runs the server, and how they treat players' data. Each part is shown as plain text.
#[derive(Debug, Default)]
pub struct Community {
    /// The name that heads the page.
    pub name: Option<String>,
    /// An e-mail address or a web address, which become links, or any other words.
    pub contact: Option<String>,
    /// The privacy notice, in which blank lines separate paragraphs.
    pub privacy_notice: String,
}

impl Community {
    pub(crate) fn contact_link(&self) -> Option<String> {
        let contact = self.contact.as_ref().filter(|it| !it.contains(char::is_whitespace))?;
        if contact.starts_with("https://") || contact.starts_with("http://") {
            return Some(contact.clone());
        }
        let (user, domain) = contact.split_once('@')?;
        let is_plain = |part: &str| part.chars().all(|c| c.is_alphanumeric() || "._+-".contains(c));
        let is_email =
            !user.is_empty() && is_plain(user) && is_plain(domain) && domain.contains('.');
        is_email.then(|| format!("mailto:{contact}"))
    }

    pub(crate) fn privacy_paragraphs(&self) -> Vec<String> {
        let lines: Vec<_> = self.privacy_notice.split('\n').map(str::trim).collect();
        let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
        paragraphs.map(|lines| lines.join("\n")).collect()
    }
}
