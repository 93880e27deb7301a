package tidemark.explain;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.explain.cause.Cause;
import tidemark.explain.cause.Findings;
import tidemark.explain.cause.Sentence;
import tidemark.explain.time.RowSpans;
import tidemark.explain.trial.Dispute;
import tidemark.history.NotTried;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.job.Traits;
import tidemark.recording.InputRecord;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.verdict.Difference;

/** Rows that a Flink side's query gives and its sink does not hold. A trial with a sink that takes every row shows them. */
record SinkCause(Dispute dispute, Side side) {
    private static final int MOST_TOLD = 3;
    private static final String KEY =
            "(?i)primary\\s*key\\s*\\(([^)]*)\\)|(\\w+)`?\\s+\\w+[^,(]*\\sPRIMARY\\s+KEY\\s+NOT";
    private static final String CONTRACT = KEY + "|(?<!IS\\s)NOT\\s+NULL|notNull\\(";

    /** Gives what is left of the dispute. */
    Dispute find(Findings findings) throws IOException {
        Source source = dispute.job().source(side);
        NotTried sink = dispute.resultsOf(side).notes().notTried().stream()
                .filter(note -> note.kind() == NotTried.Kind.SINK || note.kind() == NotTried.Kind.SINK_CONTRACT)
                .findFirst()
                .orElse(null);
        if (side.engine() != Side.Engine.FLINK
                || sink == null
                || source.lineOf(CONTRACT).isEmpty()) {
            return dispute;
        }
        Dispute open = dispute.with(dispute.job().with(Traits.Flag.WITHOUT_SINK_CONTRACTS), List.of(side))
                .orElse(null);
        if (open == null || open.size() >= dispute.size()) {
            findings.ruleOut(open == null ? "ruledOut.sinkNotTried" : "ruledOut.sink", sink.name());
            return dispute;
        }
        int declared = Math.max(0, source.text().indexOf(sink.name()));
        Matcher contract = Pattern.compile(CONTRACT).matcher(source.text());
        Matcher key = Pattern.compile(KEY).matcher(source.text());
        List<String> names = dispute.resultsOf(side).history().schema().names();
        List<String> keyColumns = key.results()
                .filter(found -> found.start() > declared)
                .map(found -> List.of(Objects.requireNonNullElse(found.group(1), found.group(2))
                        .toLowerCase(Locale.ROOT)
                        .strip()
                        .replaceAll("[`\"]", "")
                        .split("\\W+", -1)))
                .filter(names::containsAll)
                .findFirst()
                .orElse(List.of());

        Rows held = dispute.resultsOf(side).history().result();
        int[] places = held.schema().places(keyColumns);
        Set<Row> keys =
                held.list().stream().map(row -> row.select(places)).collect(Collectors.toCollection(TreeSet::new));
        Rows lost = open.changeOf(side, dispute.resultsOf(side)).lost();
        int[] inLost = lost.schema().places(keyColumns);
        Predicate<Row> isMerged = row -> places.length > 0 && keys.contains(row.select(inLost));
        List<Sentence> details = new ArrayList<>();
        List<Map<String, @Nullable Object>> rows = lost.named();
        for (int at = 0; at < Math.min(MOST_TOLD, rows.size()); at++) {
            details.add(Sentence.of(
                    isMerged.test(lost.list().get(at)) ? "cause.sink.merged" : "cause.sink.refused",
                    Difference.text(rows.get(at)),
                    keyColumns));
        }
        if (rows.size() > MOST_TOLD) {
            details.add(Sentence.of("cause.moreRows", rows.size() - MOST_TOLD));
        }
        details.add(Sentence.of("cause.sink.shown", dispute.outcome(open)));
        findings.causes()
                .add(new Cause(
                        Cause.Kind.SINK,
                        sink.name(),
                        side,
                        null,
                        records(rows),
                        Sentence.of("cause.sink", sink.name(), side.title(), new Sentence.Count(rows.size(), "row")),
                        contract.find(declared) ? source.place(source.lineAt(contract.start())) : source.file(),
                        details,
                        List.of(Sentence.of(
                                lost.list().stream().anyMatch(isMerged) ? "help.sink.key" : "help.sink.null",
                                dispute.other(side).title()))));
        return open;
    }

    /** Only a row that is a record's own columns can be traced to it. */
    private List<InputRecord> records(List<Map<String, @Nullable Object>> rows) {
        return dispute.records().stream()
                .filter(record -> {
                    Map<String, @Nullable Object> values = record.values(dispute.job());
                    return rows.stream()
                            .limit(100)
                            .anyMatch(row ->
                                    values.keySet().containsAll(row.keySet()) && RowSpans.sharesValues(values, row));
                })
                .toList();
    }
}
