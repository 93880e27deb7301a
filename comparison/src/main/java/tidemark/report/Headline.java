package tidemark.report;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import tidemark.collections.Lists;
import tidemark.intake.Batching;
import tidemark.job.Clock;
import tidemark.job.Pairing;
import tidemark.job.Side;
import tidemark.notation.Names;
import tidemark.rows.Values;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Difference;
import tidemark.verdict.Difference.Subject;
import tidemark.verdict.Verdict;

/** The verdict and the setting, a sentence each. The terminal and the page both open on them. */
public record Headline(Report report) {
    public String word() {
        return say("verdict." + report.verdict().status());
    }

    /** In a live run, no row on any side is no difference yet. */
    public boolean hasNothingYet() {
        return !report.verdict().agrees()
                && report.verdict().differences().stream().allMatch(each -> each.subject() == Subject.NOTHING);
    }

    public String wordSoFar() {
        return hasNothingYet() ? say("verdict.waiting") : word();
    }

    public String verdict() {
        Outcome outcome = report.outcome();
        Verdict verdict = report.verdict();
        List<Side> sides = outcome.sides();
        if (verdict.agrees()) {
            List<String> titles = sides.stream().map(Side::title).toList();
            return report.jobReport()
                    .agreement(report.messages()
                            .list(Lists.join(titles, verdict.modelled() ? List.of(say("party.model")) : List.of())));
        }
        if (!verdict.about(Subject.NOTHING).isEmpty()) {
            return say("verdict.empty");
        }
        if (!verdict.about(Subject.OUTPUT).isEmpty()) {
            Pairing output = outcome.job().pairing().orElseThrow();
            return say("verdict.lacksOutput", output.name(), titles(output.lacking().stream()));
        }
        List<Side> strays = outcome.blamed();
        if (!verdict.modelled()) {
            return withoutModel(strays);
        }
        if (strays.size() > 1
                && strays.equals(sides)
                && verdict.differences().stream().noneMatch(Difference::partsSides)) {
            return say("verdict.together");
        }
        if (!strays.isEmpty()) {
            return say(strays.size() == 1 ? "verdict.strays.one" : "verdict.strays.other", titles(strays.stream()));
        }
        for (Subject subject : List.of(Subject.PARQUET, Subject.BATCH_QUERY)) {
            if (!verdict.about(subject).isEmpty()) {
                return say(
                        "verdict." + Names.of(subject),
                        titles(sides.stream()
                                .filter(side ->
                                        verdict.about(subject).stream().anyMatch(each -> involves(each, side)))));
            }
        }
        List<String> columns = verdict.differences().stream()
                .filter(each -> each.partsSides() && !report.jobReport().explains(each))
                .flatMap(each -> each.subject() == Subject.COLUMN
                        ? each.key().values().stream().map(Values::text)
                        : each.columns().stream().filter(verdict.uncovered()::contains))
                .distinct()
                .toList();
        return columns.isEmpty()
                ? report.jobReport().clocks().orElse(say("verdict.unexpected"))
                : say("verdict.columns", report.messages().list(columns));
    }

    private String withoutModel(List<Side> blamed) {
        String number = blamed.size() == 1 ? "one" : "other";
        if (!report.verdict().about(Subject.EXPECTED).isEmpty()) {
            return say("verdict.notExpected." + number, titles(blamed.stream()));
        }
        return say(
                blamed.equals(report.outcome().sides()) ? "verdict.apart" : "verdict.odd." + number,
                titles(blamed.stream()));
    }

    /** What to know of the model beside the verdict: the columns that it lacks, and where to change it. */
    public List<String> aboutModel() {
        List<String> lines = new ArrayList<>();
        List<String> uncovered = report.verdict().uncovered();
        if (!uncovered.isEmpty()) {
            String key = report.outcome().sides().size() == 1 ? "model.unchecked" : "model.uncovered";
            lines.add(say(key, report.messages().list(uncovered)));
        }
        if (report.outcome().job().clock() != Clock.TEXTBOOK
                && report.outcome().sides().stream().noneMatch(report.outcome()::equalsModel)) {
            report.jobReport().modelSource().ifPresent(file -> lines.add(say("model.source", file)));
        }
        return lines;
    }

    public String setting() {
        Messages messages = report.messages();
        String batches = messages.count(report.outcome().recording().schedule().batches(), "batch");
        Batching batching = report.outcome().manifest().batching();
        if (batching instanceof Batching.ByFiles each
                && report.outcome().recording().schedule().merged().isEmpty()) {
            batches = say("input.upTo", batches, messages.count(each.files(), "file"));
        } else if (batching instanceof Batching.ByLines each) {
            batches = say("input.cut", batches, messages.count(each.lines(), "line"));
        }
        return report.jobReport().setting(batches);
    }

    private boolean involves(Difference difference, Side side) {
        return difference.involves(side, report.outcome().job().clock());
    }

    private String titles(Stream<Side> sides) {
        return report.messages().list(sides.map(Side::title).toList());
    }

    private String say(String key, Object... values) {
        return report.messages().get(key, values);
    }
}
