package tidemark.folder;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tidemark.code.Mistake;
import tidemark.files.Disk;
import tidemark.history.Results;
import tidemark.history.Rows;
import tidemark.history.Schema;
import tidemark.history.Type;
import tidemark.history.Values;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.job.Strictness;
import tidemark.records.RecordLine;
import tidemark.text.Names;
import tidemark.text.Refusal;

/**
 * A job that a user brings.
 *
 * @param folder where its {@code job.yaml} lies, absolute
 * @param exactTiming whether a row must appear at the same step on every side
 */
public record FolderJob(
        String folder,
        String title,
        List<StreamInput> inputs,
        Map<String, Schema> tables,
        List<String> key,
        Mode mode,
        ZoneId zone,
        boolean exactTiming,
        Clock clock,
        Map<Side, Source> sources)
        implements Job {

    /** After an input's name, the setting that holds its columns. */
    public static final String COLUMNS = ".columns";

    public FolderJob {
        if (clock == Clock.TEXTBOOK) {
            throw new Refusal("The textbook clock is for the logs job. A job folder runs on shared or native.");
        }
    }

    /** A file is a side if its name says which engine and which language it is for. */
    public static Optional<Side> sideOf(String fileName) {
        Matcher parts = Pattern.compile("(?i)((spark|flink).*)\\.(sql|java)").matcher(fileName);
        return parts.matches()
                ? Optional.of(new Side(
                        parts.group(1),
                        parts.group(1),
                        Names.parse(Side.Engine.class, parts.group(2)),
                        (parts.group(3) + "-" + parts.group(2)).toLowerCase(Locale.ROOT)))
                : Optional.empty();
    }

    /** What a side is told that has a watermark of its own. */
    public static Mistake ownWatermark(Source source) {
        return new Mistake(
                source.lineOf("withWatermark|assignTimestampsAndWatermarks|(?i)\\bWATERMARK\\s+\\S+\\s+DELAY")
                        .orElse(1),
                "it sets a watermark of its own. Leave that to job.yaml: each input comes with its watermark");
    }

    public String readsNoStream() {
        return "it reads none of the job's streams: " + String.join(", ", streams());
    }

    /** A script may repeat the zone, and not change it. */
    public void requireZone(String ofScript) {
        if (!ZoneId.of(ofScript).normalized().equals(zone.normalized())) {
            throw new Refusal(
                    "it sets the time zone " + ofScript + ", and job.yaml has " + zone + ". Give both the same");
        }
    }

    public StreamInput input(String name) {
        return Names.parse("stream", inputs, StreamInput::name, name);
    }

    @Override
    public String name() {
        return Disk.name(Path.of(folder));
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        inputs.forEach(each -> settings.putAll(each.settings()));
        tables.forEach(
                (name, schema) -> settings.put(name + COLUMNS, Type.row(schema).toString()));
        settings.put("key", String.join(",", key));
        settings.put("mode", mode.toString());
        settings.put("zone", zone.getId());
        settings.put("clock", clock.toString());
        return settings;
    }

    /** Only the clock and the idleness can be set from outside {@code job.yaml}. */
    @Override
    public FolderJob with(Map<String, String> settings) {
        return new FolderJob(
                folder,
                title,
                inputs.stream().map(input -> input.with(settings)).toList(),
                tables,
                key,
                mode,
                zone,
                exactTiming,
                Names.parse(Clock.class, settings.getOrDefault("clock", "shared")),
                sources);
    }

    @Override
    public Input input() {
        return new Input(".txt", 1, true, 10, 1);
    }

    @Override
    public List<String> streams() {
        return inputs.stream().map(StreamInput::name).toList();
    }

    @Override
    public String streamOf(String record) {
        return RecordLine.input(record);
    }

    @Override
    public boolean splitsByValue(String stream) {
        return timed(stream).partition() != null;
    }

    /** Null and the empty string are values like any other, and so each names a partition. */
    @Override
    public @Nullable String partitionOf(String record) {
        StreamInput input = timed(streamOf(record));
        if (input.partition() == null) {
            return null;
        }
        if (!RecordLine.isTyped(record)) {
            return "";
        }
        String name = Values.text(input.values(record).get(input.partition()));
        return name.isEmpty() ? "\"\"" : name;
    }

    @Override
    public String placed(String record, int partition, long place) {
        return RecordLine.placed(record, partition, place);
    }

    @Override
    public Idleness idleness(String stream) {
        return timed(stream).idleness();
    }

    /** It is asked for each record, and so does without {@link #input}'s help with spelling. */
    private StreamInput timed(String stream) {
        for (StreamInput input : inputs) {
            if (input.name().equals(stream)) {
                return input;
            }
        }
        throw new IllegalArgumentException(stream);
    }

    @Override
    public boolean ignoresOrder() {
        return false;
    }

    @Override
    public Strictness strictness() {
        return new Strictness(exactTiming, false);
    }

    @Override
    public List<Side> sides() {
        return List.copyOf(sources.keySet());
    }

    @Override
    public String code(Side side) {
        return "tidemark." + Names.of(side.engine()) + ".folder."
                + (sourceOf(side).isJava() ? "JavaSide" : "SqlSide");
    }

    @Override
    public Optional<Source> source(Side side) {
        return Optional.of(sourceOf(side));
    }

    public Source sourceOf(Side side) {
        return requireNonNull(sources.get(side), side.name());
    }

    @Override
    public boolean writesParquet() {
        return false;
    }

    @Override
    public Map<String, Rows> views(Results results) {
        return Map.of();
    }
}
