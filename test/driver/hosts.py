"""The programs that run the checks. To add one, derive from Host and list it below."""

import yaml
from findings import Edit, Failure, Finding, Note, Place, run


class Host:
    name = ""

    def run(self, project):
        """The findings of this host on the project's file."""
        raise NotImplementedError

    def view(self, project, finding):
        """How this host shows one of the reference's findings: None if it does not."""
        return finding


class StockClangTidy(Host):
    name = "clang-tidy -load"

    def command(self, project):
        return ["clang-tidy", f"-load={project.build}/lib/libEmbeddedAlignTidy.so"]

    def run(self, project):
        report = project.root / "findings.yaml"
        report.unlink(missing_ok=True)
        run(*self.command(project), f"--export-fixes={report}", project.file)
        if not report.exists():
            return []
        exported = yaml.load(report.read_bytes(), yaml.CBaseLoader)
        return [self.finding(diagnostic) for diagnostic in exported["Diagnostics"]]

    def fix(self, project):
        run(*self.command(project), "--fix", project.file)

    @staticmethod
    def finding(diagnostic):
        def place(message):
            return Place.at_offset(message["FilePath"], int(message["FileOffset"]))

        def edit(replacement):
            file, begin = replacement["FilePath"], int(replacement["Offset"])
            return Edit(
                Place.at_offset(file, begin),
                Place.at_offset(file, begin + int(replacement["Length"])),
                replacement["ReplacementText"],
            )

        warning = diagnostic["DiagnosticMessage"]
        if not warning["FilePath"]:
            raise Failure(warning["Message"])
        notes = [note for note in diagnostic.get("Notes", []) if note["FilePath"]]
        return Finding(
            place(warning),
            diagnostic["DiagnosticName"],
            warning["Message"],
            [Note(place(note), note["Message"]) for note in notes],
            [edit(replacement) for replacement in warning["Replacements"]],
        )


REFERENCE = StockClangTidy()
OTHERS = []
