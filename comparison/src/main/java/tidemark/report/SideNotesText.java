package tidemark.report;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import tidemark.collections.Lists;
import tidemark.history.History;
import tidemark.history.NotTried;
import tidemark.history.SideNotes;
import tidemark.job.Clock;
import tidemark.job.Side;
import tidemark.notation.Names;
import tidemark.storedrun.Outcome;

/** Each side's watermark, and all that the verdict rests on without having tried it. */
public record SideNotesText(Report report) {
    /** One part of one side, as {@code summary.json} has it. */
    public record Untried(String side, String kind, String name, String text) {}

    /** Sides that have the same share a line. */
    public List<String> watermarks() {
        Outcome outcome = report.outcome();
        if (!outcome.job().stepFormat().timed() || outcome.job().clock() == Clock.TEXTBOOK) {
            return List.of();
        }
        Map<String, List<String>> sides = new LinkedHashMap<>();
        outcome.sides()
                .forEach(side -> sides.computeIfAbsent(watermark(outcome.notes(side)), first -> new ArrayList<>())
                        .add(side.title()));
        return sides.entrySet().stream()
                .map(each -> say("notes.watermark", report.messages().list(each.getValue()), each.getKey()))
                .toList();
    }

    private String watermark(SideNotes notes) {
        if (notes.behindWatermark() == null || notes.watermarks().isEmpty()) {
            return say("notes.none");
        }
        boolean several = report.outcome().job().streams().size() > 1;
        List<String> times = notes.watermarks().stream()
                .map(each -> (several && !each.input().isEmpty() ? each.input() + "." : "") + each.time() + " − "
                        + each.delay())
                .toList();
        return say(
                "notes.behind",
                report.messages().list(times),
                report.messages().count(notes.behindWatermark(), "record"));
    }

    public List<String> caveats() {
        long close = report.verdict().closeCells();
        List<String> lines = new ArrayList<>(close == 0 ? List.of() : List.of(say("notes.closeCells", close)));
        report.verdict()
                .rules()
                .forEach(use -> lines.add(say("rule." + use.rule(), use.column(), use.detail(), use.cells())));
        return Lists.join(lines, notTriedLines());
    }

    /** A side's settings share a line, and so do the sinks of one name. */
    public List<String> notTriedLines() {
        Map<Object, Map<String, NotTried>> lines = new LinkedHashMap<>();
        for (Side side : report.outcome().sides()) {
            Map<Boolean, List<NotTried>> isSetting = notTried(side).stream()
                    .collect(Collectors.partitioningBy(each -> each.kind() == NotTried.Kind.SETTING));
            List<NotTried> shown = new ArrayList<>(requireNonNull(isSetting.get(false)));
            List<String> settings = requireNonNull(isSetting.get(true)).stream()
                    .map(NotTried::name)
                    .toList();
            if (!settings.isEmpty()) {
                shown.add(new NotTried(NotTried.Kind.SETTING, String.join(", ", settings)));
            }
            for (NotTried each : shown) {
                Object about = each.kind() == NotTried.Kind.SINK ? each.name() : List.of(side, each);
                lines.computeIfAbsent(about, first -> new LinkedHashMap<>()).put(side.title(), each);
            }
        }
        return lines.values().stream().map(this::line).toList();
    }

    private String line(Map<String, NotTried> bySide) {
        NotTried any = bySide.values().iterator().next();
        String details =
                bySide.values().stream().map(NotTried::detail).distinct().collect(Collectors.joining(", "));
        return say(
                "notes.notTried",
                report.messages().list(List.copyOf(bySide.keySet())),
                text(new NotTried(any.kind(), any.name(), details)));
    }

    public List<Untried> notTried() {
        return report.outcome().sides().stream()
                .flatMap(side -> notTried(side).stream()
                        .map(each -> new Untried(side.name(), Names.of(each.kind()), each.name(), text(each))))
                .toList();
    }

    private List<NotTried> notTried(Side side) {
        History history = report.outcome().history(side);
        return Lists.join(
                report.outcome().notes(side).notTried(),
                report.verdict().terms().expected().stream().anyMatch(table -> table.endsBeforeDrain(history))
                        ? List.of(new NotTried(
                                NotTried.Kind.DRAIN,
                                "--expect",
                                Integer.toString(history.drained().list().size())))
                        : List.of());
    }

    private String text(NotTried part) {
        Object detail = part.kind() == NotTried.Kind.STATE_TTL
                ? part.ttl()
                : part.detail().isEmpty() ? say("notes.noConnector") : part.detail();
        return say("notTried." + Names.of(part.kind()), part.name(), detail);
    }

    private String say(String key, Object... values) {
        return report.messages().get(key, values);
    }
}
