package tidemark.report;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import tidemark.explain.Trace;
import tidemark.format.Csv;
import tidemark.job.Clock;
import tidemark.job.Names;
import tidemark.result.Alert;
import tidemark.run.Outcome;
import tidemark.run.RunFolder;
import tidemark.verdict.Difference;
import tidemark.verdict.Fact;
import tidemark.verdict.Party;

/** What differs: each fact with every party's value or, where the clocks are the cause, the lines that made it. */
public record DifferenceText(Outcome outcome, Messages messages) {
    private static final int MOST_FACTS = 6;
    private static final int MOST_TRACES = 3;

    public List<String> lines(Path shownFolder) {
        List<String> lines = new ArrayList<>();
        TimeText times = TimeText.of(outcome.shown().windows());
        List<Difference> listed = unaccounted();
        listed.stream().limit(MOST_FACTS).forEach(difference -> lines.addAll(describe(difference, times)));
        if (listed.size() > MOST_FACTS) {
            lines.add(messages.get("screen.more", listed.size() - MOST_FACTS, shownFolder.resolve(RunFolder.SUMMARY)));
        }
        Reasons reasons = new Reasons(outcome.settings(), messages, times);
        List<Trace> traces = outcome.traces();
        traces.stream()
                .sorted(Comparator.comparing(trace -> !trace.unexplained()))
                .limit(MOST_TRACES)
                .forEach(trace -> lines.addAll(reasons.trace(trace, 2)));
        if (traces.size() > MOST_TRACES
                || traces.stream().anyMatch(trace -> trace.disputed().size() > 2)) {
            lines.add(messages.get("trace.all", shownFolder.resolve(RunFolder.EXPLANATIONS)));
        }
        if (!traces.isEmpty()) {
            lines.add(sameAlertWindows() ? messages.get("trace.sameAlerts") : messages.get("trace.otherAlerts"));
            lines.add(messages.get("trace.remedy"));
        }
        if (outcome.settings().clock() == Clock.TEXTBOOK && !outcome.verdict().agrees()) {
            lines.add(messages.get("trace.textbook"));
            lines.add(messages.get("trace.remedy"));
        }
        return lines;
    }

    /** Every trace in full. */
    public List<String> explanations() {
        Reasons reasons = new Reasons(
                outcome.settings(), messages, TimeText.of(outcome.shown().windows()));
        return outcome.traces().stream()
                .flatMap(trace -> reasons.trace(trace, Integer.MAX_VALUE).stream())
                .toList();
    }

    /** The differences that are not just the two clocks, each doing what the model says it does. */
    private List<Difference> unaccounted() {
        Clock clock = outcome.settings().clock();
        return outcome.verdict().differences().stream()
                .filter(difference ->
                        outcome.results().keySet().stream().anyMatch(side -> difference.blames(side, clock)))
                .toList();
    }

    private boolean sameAlertWindows() {
        return outcome.results().values().stream()
                        .map(results ->
                                results.alerts().stream().map(Alert::key).toList())
                        .distinct()
                        .count()
                == 1;
    }

    public List<String> describe(Difference difference, TimeText times) {
        TextTable values = new TextTable(messages, "ll");
        difference
                .values()
                .forEach((party, rows) -> values.row(
                        party instanceof Party.OfSide each
                                ? each.side().title()
                                : messages.get("party." + party.name()),
                        rows.isEmpty() ? messages.get("fact.missing") : String.join(" + ", rows)));
        return Csv.join(List.of(title(difference.fact(), times)), values.lines());
    }

    private String title(Fact fact, TimeText times) {
        String what = fact.window() != null ? times.window(fact.window()) : Objects.requireNonNullElse(fact.name(), "");
        boolean sum = fact.subject() == Fact.Subject.READ && fact.number() == null;
        return messages.get(
                "fact." + (sum ? "read-in-all" : Names.of(fact.subject())),
                what,
                Objects.requireNonNullElse(fact.number(), 0));
    }
}
