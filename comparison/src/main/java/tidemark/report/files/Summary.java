package tidemark.report.files;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.temporal.Temporal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.history.SideNotes;
import tidemark.io.Json;
import tidemark.job.Side;
import tidemark.notation.Names;
import tidemark.protocol.Answer;
import tidemark.report.CauseText;
import tidemark.report.InputNotes;
import tidemark.report.Report;
import tidemark.report.SideNotesText;
import tidemark.rows.Values;
import tidemark.runfolder.Layout;
import tidemark.storedrun.Outcome;
import tidemark.verdict.Difference;
import tidemark.verdict.Party;
import tidemark.verdict.RuleUse;

/** {@code summary.json}, for programs. It holds the first differences, and {@code differences.csv} all. */
record Summary(
        int format,
        String job,
        String verdict,
        Map<String, Object> settings,
        InputNotes input,
        Map<String, OfSide> sides,
        List<String> uncoveredColumns,
        List<SideNotesText.Untried> notTried,
        long closeCells,
        List<RuleUse> rules,
        List<CauseText.Told> causes,
        List<String> ruledOut,
        int differenceCount,
        List<OfDifference> differences,
        @JsonAnyGetter Map<String, Object> ofJob) {
    private static final int MOST_DIFFERENCES = 1_000;
    private static final int MOST_ROWS = 20;

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record OfSide(
            String version,
            String code,
            double seconds,
            long read,
            int rows,
            long behindWatermark,
            List<SideNotes.Watermark> watermarks,
            @Nullable Boolean equalsModel,
            int firstStep,
            @JsonAnyGetter Map<?, ?> ofJob) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record OfDifference(
            String subject,
            @Nullable String name,
            @JsonAnyGetter Map<String, @Nullable Object> key,
            List<String> columns,
            Map<Party, List<String>> values) {
        /** A column of the key may have any name, and must not take the place of one of these fields. */
        static String field(String column) {
            return List.of("subject", "name", "columns", "values").contains(column) ? "key." + column : column;
        }
    }

    /** @param failedSide the one whose job died, if that is the cause */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Failure(
            int format,
            String job,
            String verdict,
            String cause,
            @Nullable String failedSide,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) List<CauseText.Told> causes) {}

    static Summary of(Report report) {
        Outcome outcome = report.outcome();
        Map<String, OfSide> sides = new LinkedHashMap<>();
        outcome.sides().forEach(side -> sides.put(side.name(), side(report, side)));
        return new Summary(
                Layout.FORMAT,
                outcome.job().name(),
                report.verdict().status().toString(),
                settings(outcome),
                InputNotes.of(outcome),
                sides,
                report.verdict().uncovered(),
                new SideNotesText(report).notTried(),
                report.verdict().closeCells(),
                report.verdict().rules(),
                report.causes().told(),
                report.causes().ruledOut(),
                report.verdict().differences().size(),
                report.verdict().differences().stream()
                        .limit(MOST_DIFFERENCES)
                        .map(Summary::difference)
                        .toList(),
                report.jobReport().summary());
    }

    private static Map<String, Object> settings(Outcome outcome) {
        Map<String, Object> settings = new LinkedHashMap<>();
        outcome.job()
                .settings()
                .forEach((option, value) -> settings.put(
                        Pattern.compile("-(.)")
                                .matcher(option)
                                .replaceAll(dash -> dash.group(1).toUpperCase(Locale.ROOT)),
                        value.matches("\\d+") ? Long.valueOf(value) : value));
        if (outcome.recording().schedule().merged().isEmpty()) {
            settings.computeIfAbsent("filesPerBatch", name -> outcome.manifest().filesPerBatch());
        }
        settings.computeIfAbsent("linesPerBatch", name -> outcome.manifest().linesPerBatch());
        return settings;
    }

    private static OfSide side(Report report, Side side) {
        Outcome outcome = report.outcome();
        Answer answer = outcome.report(side).answer();
        return new OfSide(
                answer.version(),
                answer.code(),
                outcome.report(side).took().toMillis() / 1000.0,
                outcome.history(side).read(),
                outcome.history(side).size(),
                Objects.requireNonNullElse(outcome.notes(side).behindWatermark(), 0L),
                outcome.notes(side).watermarks(),
                report.verdict().modelled() ? outcome.equalsModel(side) : null,
                answer.firstStep(),
                Json.MAPPER.convertValue(report.jobReport().summary(side), Map.class));
    }

    private static OfDifference difference(Difference difference) {
        Map<String, @Nullable Object> key = new LinkedHashMap<>();
        difference.key().forEach((column, value) -> key.put(OfDifference.field(column), value));
        key.replaceAll((column, value) -> value instanceof Temporal || value instanceof List || value instanceof Map
                ? Values.text(value)
                : value);
        Map<Party, List<String>> values = new LinkedHashMap<>();
        difference
                .rows()
                .forEach((party, rows) -> values.put(
                        party,
                        rows.stream().limit(MOST_ROWS).map(Difference::text).toList()));
        return new OfDifference(Names.of(difference.subject()), difference.list(), key, difference.columns(), values);
    }
}
