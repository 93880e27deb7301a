package tidemark.recording;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.history.Step;
import tidemark.io.Json;

/** The input as an ordered list of steps. This is {@code schedule.json}, which users may also write themselves. */
public record Schedule(List<Entry> entries) {
    public static final Schedule EMPTY = new Schedule(List.of());

    /**
     * A step, and what it was made of.
     *
     * @param through the last line taken of each file that the next batch goes on with
     * @param mergedThrough the same for each file that is merged by time, finished or not
     * @param topics for each stream that is a topic
     */
    public record Entry(
            Step step,
            List<String> files,
            Map<String, Long> through,
            Map<String, Long> mergedThrough,
            Map<String, OffsetRange> topics,
            long records,
            long rejected) {}

    public Schedule {
        entries = List.copyOf(entries);
    }

    public List<Step> steps() {
        return entries.stream().map(Entry::step).toList();
    }

    public long records() {
        return entries.stream().mapToLong(Entry::records).sum();
    }

    public long rejected() {
        return entries.stream().mapToLong(Entry::rejected).sum();
    }

    public int batches() {
        return (int) entries.stream().filter(entry -> !entry.step().idle()).count();
    }

    public Set<String> files() {
        return entries.stream()
                .flatMap(entry -> entry.files().stream())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    public Stream<OffsetRange> ranges() {
        return entries.stream().flatMap(entry -> entry.topics().values().stream());
    }

    public Stream<OffsetRange> ranges(String stream) {
        return entries.stream()
                .flatMap(entry -> Stream.ofNullable(entry.topics().get(stream)));
    }

    /** Those of its files that are no topic's partitions. */
    public Set<String> filesOnDisk() {
        Set<String> files = files();
        ranges().forEach(range -> range.files().forEach(files::remove));
        return files;
    }

    /** The last that was taken of a stream's topic. */
    public Optional<OffsetRange> reached(String stream) {
        return ranges(stream).reduce((earlier, later) -> later);
    }

    /** Those of its files that are merged by time. */
    public Set<String> merged() {
        return entries.stream()
                .flatMap(entry -> entry.mergedThrough().keySet().stream())
                .collect(Collectors.toSet());
    }

    public boolean endsWithBatch() {
        return !entries.isEmpty() && !entries.get(entries.size() - 1).step().idle();
    }

    @JsonInclude(JsonInclude.Include.NON_NULL)
    private record Stored(
            @Nullable Boolean idle,
            @Nullable List<String> files,
            @Nullable Long throughLine,
            @Nullable Map<String, Long> throughLines,
            @Nullable Map<String, Long> mergedThrough,
            @Nullable Map<String, OffsetRange> topics,
            @Nullable Long records,
            @Nullable Long rejected) {
        /** The cut of the last file is a number of its own. Only with several inputs are there others. */
        static Stored of(Entry entry) {
            if (entry.step().idle()) {
                return new Stored(true, null, null, null, null, null, null, null);
            }
            Map<String, Long> others = new LinkedHashMap<>(entry.through());
            Long last = entry.files().isEmpty()
                    ? null
                    : others.remove(entry.files().get(entry.files().size() - 1));
            return new Stored(
                    null,
                    entry.files(),
                    last,
                    others.isEmpty() ? null : others,
                    entry.mergedThrough().isEmpty() ? null : entry.mergedThrough(),
                    entry.topics().isEmpty() ? null : entry.topics(),
                    entry.records(),
                    entry.rejected());
        }

        Map<String, Long> through() {
            Map<String, Long> cuts = new LinkedHashMap<>(Objects.requireNonNullElse(throughLines, Map.of()));
            if (throughLine != null && files != null && !files.isEmpty()) {
                cuts.put(files.get(files.size() - 1), throughLine);
            }
            return cuts;
        }
    }

    private record Document(@Nullable List<@Nullable Stored> steps) {}

    public static Schedule read(Path file) throws IOException {
        List<@Nullable Stored> steps = Json.read(file, Document.class).steps();
        if (steps == null) {
            throw new Refusal(file + " is not a schedule: it has no list named \"steps\".");
        }
        List<Entry> entries = new ArrayList<>();
        int batches = 0;
        for (Stored step : steps) {
            if (step == null || Objects.requireNonNullElse(step.idle(), false) == (step.files() != null)) {
                throw new Refusal(
                        file + ": step " + entries.size() + " must be either {\"files\": [...]} or {\"idle\": true}.");
            }
            entries.add(new Entry(
                    new Step(entries.size(), step.files() == null ? null : batches++),
                    Objects.requireNonNullElse(step.files(), List.of()),
                    step.through(),
                    Objects.requireNonNullElse(step.mergedThrough(), Map.of()),
                    Objects.requireNonNullElse(step.topics(), Map.of()),
                    Objects.requireNonNullElse(step.records(), 0L),
                    Objects.requireNonNullElse(step.rejected(), 0L)));
        }
        return new Schedule(entries);
    }

    void write(Path file) throws IOException {
        Json.write(
                file,
                new Document(entries.stream().<@Nullable Stored>map(Stored::of).toList()));
    }
}
