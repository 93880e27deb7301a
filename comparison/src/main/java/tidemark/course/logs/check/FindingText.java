package tidemark.course.logs.check;

import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import tidemark.collections.Lists;
import tidemark.course.logs.model.LogsSettings;
import tidemark.course.logs.model.WindowKey;
import tidemark.course.logs.model.WindowRow;
import tidemark.course.logs.report.TimeText;
import tidemark.notation.Names;
import tidemark.report.InputNotes;
import tidemark.report.Messages;
import tidemark.report.TextTable;
import tidemark.verdict.Status;
import tidemark.verdict.Timing;

/** A finding, for the participant. */
public record FindingText(
        Finding finding, InputNotes input, LogsSettings settings, boolean byCheckpoint, Messages messages) {
    private static final int MOST_ROWS = 12;

    public List<String> lines() {
        if (finding.submission().rows().isEmpty()) {
            return Lists.join(
                    List.of(messages.get(finding.status() == Status.UNKNOWN ? "check.empty" : "check.noRows")),
                    inputNotes());
        }
        List<String> lines = new ArrayList<>();
        Theory theory = finding.theory();
        String rows = messages.count(finding.submission().rows().size(), "row");
        if (finding.status() == Status.AGREE) {
            lines.add(messages.get("check.right", rows));
        } else if (finding.status() == Status.UNKNOWN) {
            lines.add(messages.get(finding.onlyLacksLines() ? "check.uneven" : "check.unread", rows));
        } else {
            lines.add(messages.get(
                    theory != null
                            ? "check.wrong"
                            : finding.mistakes().isEmpty() ? "check.wrongUnknown" : "check.wrongAtLeast",
                    rows));
        }
        for (Mistake mistake : finding.mistakes()) {
            lines.add("  "
                    + messages.get(
                            "check.mistake." + Names.of(mistake),
                            theory == null ? "" : theory.delay(),
                            settings.watermarkDelay(),
                            Duration.ofMillis(Math.abs(finding.zoneShift())),
                            offset(theory == null ? 0 : theory.zone())));
        }
        lines.addAll(inputNotes());
        if (theory != null && theory.timing() == Timing.BATCH) {
            lines.add(batches(theory.grouping()));
        }
        if (theory != null && !byCheckpoint && !theory.grouping().isInOrder()) {
            lines.add(messages.get("check.byDate"));
        }
        if (theory == null && finding.submission().folders() > 1) {
            lines.add(messages.get("check.folders", finding.submission().folders()));
        }
        if (finding.zoneShift() != 0
                && LongStream.of(finding.zoneShift(), -finding.zoneShift())
                        .anyMatch(finding.submission().zones()::contains)
                && !finding.mistakes().contains(Mistake.LOCAL_DAYS)) {
            lines.add(messages.get("check.zone", offset(-finding.zoneShift()), offset(finding.zoneShift())));
        }
        List<String> takenAs = finding.submission().takenAs();
        if (takenAs != null) {
            lines.add(messages.get("check.takenAs", String.join(", ", takenAs)));
        }
        if (!finding.submission().unchecked().isEmpty()) {
            lines.add(messages.get(
                    "check.unchecked", String.join(", ", finding.submission().unchecked())));
        }
        if (!finding.submission().hasP95()) {
            lines.add(messages.get("check.noP95"));
        }
        if (finding.status() != Status.AGREE) {
            lines.addAll(differingRows());
        }
        if (finding.onlyLacksLines() && !byCheckpoint) {
            lines.add(messages.get("check.flinkOrder"));
        }
        if (finding.onlyLacksLines() && finding.status() == Status.UNKNOWN) {
            lines.add(messages.get(byCheckpoint ? "check.askRetention" : "check.askCheckpoint"));
        }
        return lines;
    }

    private List<String> inputNotes() {
        List<String> lines = new ArrayList<>(input.reading(messages));
        if (input.rejected() > 0) {
            lines.add(messages.get("check.rejected", input.rejected()));
        }
        lines.addAll(input.remarks(messages));
        return lines;
    }

    private static ZoneOffset offset(long millis) {
        return ZoneOffset.ofTotalSeconds((int) (millis / 1000));
    }

    private String batches(Grouping grouping) {
        if (grouping.piecesPerBatch() == 0) {
            return messages.get(byCheckpoint ? "check.byCheckpoint" : "check.asGiven");
        }
        return messages.get(grouping.pauses() ? "check.withPauses" : "check.backToBack", grouping.piecesPerBatch());
    }

    private List<String> differingRows() {
        Map<WindowKey, List<String>> yours = describe(finding.submission().rows());
        Map<WindowKey, List<String>> right = describe(finding.expected());
        Set<WindowKey> wrongRates = Set.copyOf(finding.submission().wrongRates());
        List<WindowKey> keys = Stream.concat(yours.keySet().stream(), right.keySet().stream())
                .distinct()
                .filter(key -> !Objects.equals(yours.get(key), right.get(key)) || wrongRates.contains(key))
                .sorted()
                .toList();
        if (keys.isEmpty()) {
            return List.of();
        }
        TimeText times = TimeText.of(finding.expected());
        List<String> none = List.of(messages.get("fact.missing"));
        TextTable table = new TextTable(messages, "lll").header("window", "yours", "right");
        keys.stream()
                .limit(MOST_ROWS)
                .forEach(key -> table.row(
                        times.window(key),
                        String.join(" + ", yours.getOrDefault(key, none))
                                + (wrongRates.contains(key) ? ", " + messages.get("check.wrongRate") : ""),
                        String.join(" + ", right.getOrDefault(key, none))));
        List<String> lines =
                new ArrayList<>(List.of("", messages.get("check.rows", messages.count(keys.size(), "window"))));
        lines.addAll(table.lines());
        if (keys.size() > MOST_ROWS) {
            lines.add("  " + messages.get("trace.more", messages.count(keys.size() - MOST_ROWS, "window")));
        }
        return lines;
    }

    private Map<WindowKey, List<String>> describe(List<WindowRow> rows) {
        return rows.stream()
                .collect(
                        Collectors.groupingBy(WindowRow::key, Collectors.mapping(this::describe, Collectors.toList())));
    }

    private String describe(WindowRow row) {
        String counts = messages.count(row.requests(), "request") + ", " + messages.count(row.errors(), "error");
        return !finding.submission().hasP95() ? counts : counts + ", p95 " + messages.millis(row.p95());
    }
}
