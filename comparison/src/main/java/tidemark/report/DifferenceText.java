package tidemark.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.history.Change;
import tidemark.job.Idleness;
import tidemark.job.Job;
import tidemark.notation.Names;
import tidemark.runfolder.Layout;
import tidemark.verdict.Difference;
import tidemark.verdict.Lag;
import tidemark.verdict.Party;

/** What differs: each thing with every party's rows or, where the clocks are the cause, the records that made it. */
public record DifferenceText(Report report) {
    private static final int MOST_DIFFERENCES = 6;
    private static final int MOST_ROWS = 3;

    public List<String> lines(Layout shown) {
        List<String> lines = new ArrayList<>();
        Predicate<Difference> fault = difference -> report.outcome().sides().stream()
                .anyMatch(
                        side -> difference.involves(side, report.outcome().job().clock()));
        List<Difference> listed = report.verdict().differences().stream()
                .filter(difference ->
                        fault.test(difference) || !report.jobReport().explains(difference))
                .filter(difference -> !difference.rows().isEmpty())
                .sorted(Comparator.comparing(difference -> !fault.test(difference)))
                .toList();
        listed.stream().limit(MOST_DIFFERENCES).forEach(difference -> lines.addAll(describe(difference)));
        if (listed.size() > MOST_DIFFERENCES) {
            lines.add(report.messages().get("screen.more", listed.size() - MOST_DIFFERENCES, shown.differences()));
        }
        lines.addAll(lags());
        lines.addAll(report.jobReport().explanations(shown.explanations()));
        return lines;
    }

    public List<String> lags() {
        Messages messages = report.messages();
        List<String> lines = new ArrayList<>();
        for (Lag lag : report.verdict().lags()) {
            lines.add(messages.get(
                    "lag.later",
                    lag.later().title(),
                    messages.count(lag.rows(), "row"),
                    lag.sooner().title()));
            if (!lag.stillOpen().isEmpty()) {
                Map<String, @Nullable Object> first =
                        new LinkedHashMap<>(lag.stillOpen().get(0));
                if (first.keySet().stream().anyMatch(report.outcome().job().key()::contains)) {
                    first.keySet().retainAll(report.outcome().job().key());
                }
                String rows = messages.count(lag.stillOpen().size(), "row");
                lines.add("  "
                        + messages.get(
                                "lag.open",
                                lag.sooner().title(),
                                lag.later().title(),
                                rows,
                                report.jobReport().name(first)));
            }
        }
        List<String> heldBack = report.jobReport().heldBack();
        lines.addAll(heldBack);
        Job job = report.outcome().job();
        if (!heldBack.isEmpty() && job.streams().stream().map(job::idleness).allMatch(Idleness.NEVER::equals)) {
            lines.add("  " + messages.get("partition.remedy"));
        }
        return lines;
    }

    public List<String> describe(Difference difference) {
        Messages messages = report.messages();
        TextTable values = new TextTable(messages, "ll");
        difference.rows().forEach((party, rows) -> values.row(title(party, messages), text(difference, rows)));
        String title = messages.get(
                "fact."
                        + (difference.subject() == Difference.Subject.COUNT
                                ? Objects.requireNonNullElse(difference.list(), "read-in-all")
                                : Names.of(difference.subject())),
                difference.key().get("step") instanceof Long step
                                && difference.subject() != Difference.Subject.ROW
                                && difference.key().size() == 1
                        ? step(step.toString())
                        : report.jobReport().name(difference.key()),
                Objects.requireNonNullElse(difference.list(), ""));
        boolean namesColumns = difference.subject() == Difference.Subject.ROW
                && !difference.columns().isEmpty();
        List<String> holders = holders(difference, 0, messages);
        if (namesColumns) {
            title = messages.get("fact.columns", title, messages.list(difference.columns()));
        } else if (difference.subject() == Difference.Subject.ROW
                && holders.size() < difference.rows().size()) {
            title = messages.get("fact.onlyOn", title, messages.list(holders));
        }
        boolean saysMore = difference.subject() != Difference.Subject.ROW
                || difference.rows().values().stream()
                        .anyMatch(rows -> rows.size() > 1 || rows.stream().anyMatch(row -> !row.isEmpty()));
        return Lists.join(List.of(title), saysMore ? values.lines() : List.of());
    }

    /** Those who have more than so many rows with the difference's key. */
    public static List<String> holders(Difference difference, int fewer, Messages messages) {
        return difference.rows().entrySet().stream()
                .filter(party -> party.getValue().size() > fewer)
                .map(party -> title(party.getKey(), messages))
                .toList();
    }

    private static String title(Party party, Messages messages) {
        return party instanceof Party.OfSide each ? each.side().title() : messages.get("party." + party);
    }

    /** A row whose timing differs has its step and its change beside its own columns. */
    private String text(Map<String, @Nullable Object> row) {
        Map<String, @Nullable Object> own = new LinkedHashMap<>(row);
        Object step = own.remove("@step");
        Object change = own.remove("@change");
        return step == null
                ? Difference.text(own)
                : report.messages()
                        .get("fact." + change, step(step.toString()), Difference.text(own))
                        .strip();
    }

    private String step(String number) {
        return report.messages()
                .step(
                        report.outcome().recording().schedule().steps(),
                        number.equals("drain") ? Change.DRAIN : Integer.parseInt(number));
    }

    private String text(Difference difference, List<Map<String, @Nullable Object>> rows) {
        Messages messages = report.messages();
        if (rows.isEmpty()) {
            return messages.get("fact.missing");
        }
        if (rows.size() > 1 && rows.get(0).isEmpty()) {
            return messages.get("fact.times", rows.size());
        }
        String text = rows.stream()
                .limit(MOST_ROWS)
                .map(row -> row.isEmpty() ? messages.get("fact.present") : text(row))
                .collect(Collectors.joining(" + ", "", rows.size() > MOST_ROWS ? " + …" : ""));
        return rows.size() == 1 || difference.subject() == Difference.Subject.STEP
                ? text
                : messages.get(rows.size() == 2 ? "fact.twice" : "fact.repeated", text, rows.size());
    }
}
