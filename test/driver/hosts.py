"""The programs that run the checks. To add one, derive from Host and list it below."""

import json
import re
from pathlib import Path
from urllib.parse import unquote, urlparse

import lsp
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
        findings = [self.finding(diagnostic) for diagnostic in exported["Diagnostics"]]
        # Of equal notes, only one carries the edits.
        full = {n[:2]: n for finding in findings for n in finding.notes if n.edits}
        return [
            finding._replace(notes=[full.get(n[:2], n) for n in finding.notes])
            for finding in findings
        ]

    def fix(self, project):
        flag = "--fix-notes" if project.fix_notes else "--fix"
        run(*self.command(project), flag, project.file)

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

        def edits(message):
            return [edit(replacement) for replacement in message["Replacements"]]

        warning = diagnostic["DiagnosticMessage"]
        if not warning["FilePath"]:
            raise Failure(warning["Message"])
        notes = [note for note in diagnostic.get("Notes", []) if note["FilePath"]]
        return Finding(
            place(warning),
            diagnostic["DiagnosticName"],
            warning["Message"],
            [Note(place(note), note["Message"], edits(note)) for note in notes],
            edits(warning),
        )


class OurClangTidy(StockClangTidy):
    name = "embedded-align-clang-tidy"

    def command(self, project):
        return [project.build / "bin" / self.name]


class Plugin(Host):
    name = "clang -fplugin"

    MESSAGE = re.compile(r"(/.+?):(\d+):(\d+): (warning|note): (.*)")
    WARNING = re.compile(r"(.*) \[([\w-]+)\]")
    FIX = re.compile(r'fix-it:"(.*)":\{(\d+):(\d+)-(\d+):(\d+)\}:"(.*)"')
    # The plugin believes the real flags, not the options that describe them.
    FLAGS = {
        ("embedded-align.AapcsBitfieldWidth", "false"): "-fno-aapcs-bitfield-width",
        ("embedded-align.AapcsBitfieldLoad", "true"): "-faapcs-bitfield-load",
        (
            "embedded-align.FineGrainedBitfieldAccesses",
            "true",
        ): "-ffine-grained-bitfield-accesses",
    }

    def run(self, project):
        output = run(
            "clang",
            f"-fplugin={project.build}/lib/libEmbeddedAlignPlugin.so",
            "-fsyntax-only",
            "-femit-all-decls",  # Or a header's unused functions are not checked.
            "-fdiagnostics-parseable-fixits",
            *("-Xclang", "-fno-diagnostics-use-presumed-location"),
            *(self.FLAGS[o] for o in project.options.items() if o in self.FLAGS),
            *project.flags,
            project.file,
        ).stderr
        findings = []
        for line in output.splitlines():
            if fix := self.FIX.fullmatch(line):
                file, *span, text = map(self.unescape, fix.groups())
                begin, end = self.place(file, *span[:2]), self.place(file, *span[2:])
                last = findings[-1]
                (last.notes or [last])[-1].edits.append(Edit(begin, end, text))
            elif message := self.MESSAGE.fullmatch(line):
                *where, level, text = message.groups()
                if level == "note":
                    findings[-1].notes.append(Note(self.place(*where), text, []))
                else:
                    text, check = self.WARNING.fullmatch(text).groups()
                    findings.append(Finding(self.place(*where), check, text, [], []))
        return findings

    @staticmethod
    def place(file, line, column):
        return Place(Path(file).resolve(), int(line), int(column))

    @staticmethod
    def unescape(text):
        return text.encode().decode("unicode_escape").encode("latin-1").decode()


class Clangd(Host):
    name = "embedded-align-clangd"

    def run(self, project):
        with lsp.connect(project.build / "bin" / self.name) as client:
            client.open(project.file)
            return [
                self.finding(project.file, d, client.quick_fix(project.file, d))
                for d in client.diagnostics(project.file)
                if d.get("code") != "unused-includes"
            ]

    def view(self, project, finding):
        """An editor shows and fixes only the open file, and capitalises messages.
        A note with edits becomes a quick fix."""

        def capitalise(message):
            return message[0].upper() + message[1:]

        if finding.place.file != project.file:
            return None
        edits = finding.edits or finding.note_edits()
        fixable = all(edit.file == project.file for edit in edits)
        # clangd underlines all of the text that a fix replaces.
        around = [e.begin for e in finding.edits if e.begin <= finding.place < e.end]
        return finding._replace(
            place=around[0] if around else finding.place,
            message=capitalise(finding.message),
            notes=[
                Note(n.place, capitalise(n.message))
                for n in finding.notes
                if not n.edits
            ],
            edits=edits if fixable else [],
        )

    @staticmethod
    def finding(file, diagnostic, edits):
        def place(file, position):
            return Place(file, position["line"] + 1, position["character"] + 1)

        def note(related):
            location = related["location"]
            other = Path(unquote(urlparse(location["uri"]).path))
            return Note(place(other, location["range"]["start"]), related["message"])

        def edit(change):
            begin, end = (place(file, change["range"][k]) for k in ("start", "end"))
            return Edit(begin, end, change["newText"])

        return Finding(
            place(file, diagnostic["range"]["start"]),
            diagnostic.get("code"),
            re.sub(r" \(fix(es)? available\)$", "", diagnostic["message"]),
            [note(related) for related in diagnostic.get("relatedInformation", [])],
            [edit(change) for change in edits],
        )


class Command(Host):
    name = "embedded-align check"

    def run(self, project):
        def place(entry):
            return Place(project.root / entry["file"], entry["line"], entry["column"])

        def edit(change):
            begin = place(change)
            end = Place.at_offset(begin.file, change["offset"] + change["length"])
            return Edit(begin, end, change["text"])

        def edits(entry):
            return [edit(change) for change in entry.get("fix", [])]

        report = run(
            project.build / "bin" / "embedded-align",
            # A database would make the one file a whole program.
            *("check", "--format=json", project.file, "--", *project.flags),
            statuses=(0, 1),
            cwd=project.root,
        )
        found = json.loads(report.stdout)
        warnings = {finding["message"].lower() for finding in found["findings"]}
        for remedy in found["remedies"]:
            if remedy["message"].lower() in warnings:
                raise Failure(f"{place(remedy)}: the check states no remedy")
        return [
            Finding(
                place(finding),
                finding["check"],
                finding["message"],
                [Note(place(n), n["message"], edits(n)) for n in finding["notes"]],
                edits(finding),
            )
            for finding in found["findings"]
        ]


REFERENCE = StockClangTidy()
OTHERS = [OurClangTidy(), Plugin(), Clangd(), Command()]
