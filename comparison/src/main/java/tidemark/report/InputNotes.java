package tidemark.report;

import com.fasterxml.jackson.annotation.JsonAnyGetter;
import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.intake.FileNotes;
import tidemark.intake.Span;
import tidemark.recording.OffsetRange;
import tidemark.recording.Recording;
import tidemark.recording.Schedule;
import tidemark.runfolder.Layout;
import tidemark.storedrun.Outcome;

/**
 * How the input was read, and all of it that reached no side. It stands on the first lines of the screen and the page,
 * and in {@code summary.json}.
 *
 * @param counts of the records with each remark, and of the lines that {@code --only} left out
 * @param overlap two files that cover the same time, and are not merged
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record InputNotes(
        long records,
        long rejected,
        int batches,
        List<String> formats,
        List<String> skippedFiles,
        int mergedFiles,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, List<String>> partitions,
        Span.@Nullable Overlap overlap,
        @JsonAnyGetter Map<String, Long> counts) {
    private static final int MOST_NAMES = 3;

    public static InputNotes of(Outcome outcome) {
        return of(
                outcome.recording(),
                outcome.manifest().notes(),
                outcome.manifest().skipped());
    }

    public static InputNotes of(Recording recording, Map<String, FileNotes> notes, List<String> skipped) {
        Schedule schedule = recording.schedule();

        Map<String, FileNotes> files = new LinkedHashMap<>();
        Stream.concat(schedule.files().stream(), schedule.ranges().map(OffsetRange::topic))
                .forEach(name -> files.computeIfAbsent(name, notes::get));
        Map<String, Long> counts = new TreeMap<>();
        Stream.concat(
                        files.values().stream().map(FileNotes::counts),
                        schedule.ranges().map(OffsetRange::counts))
                .forEach(some -> some.forEach((name, count) -> counts.merge(name, count, Long::sum)));
        Set<String> merged = schedule.merged();
        return new InputNotes(
                schedule.records(),
                schedule.rejected(),
                schedule.batches(),
                files.values().stream()
                        .map(FileNotes::format)
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .toList(),
                skipped,
                merged.size(),
                recording.partitions().split(),
                overlap(files, merged),
                counts);
    }

    /** Only files of the same input should follow each other. */
    private static Span.@Nullable Overlap overlap(Map<String, FileNotes> files, Set<String> merged) {
        Map<Optional<String>, Map<String, FileNotes>> inputs = new LinkedHashMap<>();
        files.forEach((name, file) -> inputs.computeIfAbsent(
                        Optional.ofNullable(file.input()), first -> new LinkedHashMap<>())
                .put(name, file));
        return inputs.values().stream()
                .flatMap(own -> Span.overlap(own, name -> !merged.contains(name)).stream())
                .findFirst()
                .orElse(null);
    }

    /** How the files were read. */
    public List<String> reading(Messages messages) {
        List<String> lines = new ArrayList<>();
        if (!formats.isEmpty()) {
            lines.add(messages.get("input.formats", messages.list(formats)));
        }
        if (mergedFiles > 0) {
            lines.add(messages.get("input.merged", messages.count(mergedFiles, "file")));
        }
        partitions.forEach(
                (stream, names) -> lines.add(messages.get("input.partitions", stream, names.size(), some(names))));
        return lines;
    }

    /** What was set aside, or may have been lost. */
    public List<String> warnings(Recording recording, Layout shown, Messages messages) throws IOException {
        List<String> lines = new ArrayList<>();
        recording
                .findRejection(origin -> true)
                .ifPresent(first -> lines.add(messages.get(
                        "screen.rejected",
                        messages.count(rejected, "line"),
                        shown.rejected(),
                        first.origin(),
                        messages.reason(first.reason()))));
        lines.addAll(remarks(messages));
        if (overlap != null) {
            lines.add(messages.get("input.overlap", overlap.first(), overlap.second()));
        }
        return lines;
    }

    /** The records that lack a value, and the lines and files that were left out. */
    public List<String> remarks(Messages messages) {
        List<String> lines = new ArrayList<>();
        counts.forEach((name, count) -> lines.add(messages.get("input." + name, count)));
        if (!skippedFiles.isEmpty()) {
            lines.add(messages.get("input.skipped", skippedFiles.size(), some(skippedFiles)));
        }
        return lines;
    }

    private static String some(List<String> names) {
        return names.stream()
                .limit(MOST_NAMES)
                .map(TextTable::clip)
                .collect(Collectors.joining(", ", "", names.size() > MOST_NAMES ? ", …" : ""));
    }
}
