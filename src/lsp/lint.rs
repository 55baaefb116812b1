//! abaplint's findings in an open file.

use lsp_types::{Diagnostic, DiagnosticSeverity, NumberOrString, Position, Range};

use super::file::File;
use super::session::Session;
use crate::error::{Code, Result};
use crate::workbench::lint::{self, Finding, Options, Severity};

/// With the unsaved texts of all open files. There are none without the engine, or for a file outside the project.
pub async fn findings(session: &Session, file: &File) -> Result<Vec<Finding>> {
    let open = session.open_files();
    let texts = open.iter().map(|open| &**open).chain([file]).map(|it| (it.path.clone(), it.text.content.clone()));
    let options = Options { unsaved: texts.collect(), ..Options::unrestricted() };
    match lint::of_files(vec![file.path.clone()], options).await {
        Err(error) if matches!(error.code, Code::NotSupported | Code::NotFound) => Ok(Vec::new()),
        report => Ok(report?.findings),
    }
}

/// Without the syntax errors that SAP has reported too. The two put a block that is not closed in different lines.
pub fn beside(of_sap: &[Diagnostic], findings: &[Finding]) -> Vec<Diagnostic> {
    let errors = || of_sap.iter().filter(|it| it.severity == Some(DiagnosticSeverity::ERROR));
    let is_repeated = |finding: &Finding| {
        let lines = finding.line..=finding.end_line.max(finding.line);
        finding.is_about_syntax
            && errors().any(|error| finding.rule == "structure" || lines.contains(&(error.range.start.line + 1)))
    };
    findings.iter().filter(|finding| !is_repeated(finding)).map(diagnostic).collect()
}

fn diagnostic(finding: &Finding) -> Diagnostic {
    let position = |line: u32, column: u32| Position::new(line.saturating_sub(1), column.saturating_sub(1));
    let start = position(finding.line, finding.column);
    let range = Range::new(start, position(finding.end_line, finding.end_column).max(start));
    let severity = match finding.severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Note => DiagnosticSeverity::INFORMATION,
    };
    let code = NumberOrString::String(finding.rule.clone());
    Diagnostic::new(range, Some(severity), Some(code), Some("abaplint".into()), finding.message.clone(), None, None)
}
