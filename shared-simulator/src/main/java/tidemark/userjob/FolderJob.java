package tidemark.userjob;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.history.Results;
import tidemark.job.Clock;
import tidemark.job.Idleness;
import tidemark.job.Job;
import tidemark.job.Mode;
import tidemark.job.Pairing;
import tidemark.job.Rules;
import tidemark.job.Side;
import tidemark.job.Source;
import tidemark.job.Strictness;
import tidemark.notation.Names;
import tidemark.records.RawRecord;
import tidemark.records.RecordLine;
import tidemark.rows.Rows;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.rows.Values;
import tidemark.usercode.Mistake;

/**
 * A job that a user brings.
 *
 * @param folder where its {@code job.yaml} lies, absolute
 *
 */
public record FolderJob(
        String name,
        String folder,
        String title,
        List<StreamInput> inputs,
        Map<String, Schema> tables,
        Surroundings surroundings,
        OutputSettings output,
        ZoneId zone,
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
            throw new Refusal("it sets the time zone " + ofScript + ", and job.yaml has " + zone
                    + ". Give both the same. For programs with no job.yaml, tidemark new writes one");
        }
    }

    public StreamInput input(String stream) {
        return Names.parse("stream", inputs, StreamInput::name, stream);
    }

    @Override
    public List<String> key() {
        return output.key();
    }

    @Override
    public Mode mode() {
        return output.comparedMode();
    }

    @Override
    public Optional<Pairing> pairing() {
        return Optional.ofNullable(output.pairing());
    }

    @Override
    public Rules rules() {
        return output.rules();
    }

    public FolderJob with(OutputSettings other) {
        return new FolderJob(name, folder, title, inputs, tables, surroundings, other, zone, clock, sources);
    }

    public FolderJob forSurvey() {
        Surroundings survey =
                new Surroundings(surroundings.folder(), surroundings.paths(), surroundings.aliases(), true);
        return new FolderJob(name, folder, title, inputs, tables, survey, output, zone, clock, sources);
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = new LinkedHashMap<>();
        inputs.forEach(each -> settings.putAll(each.settings()));
        tables.forEach((table, schema) ->
                settings.put(table + COLUMNS, Type.row(schema).toString()));
        settings.computeIfAbsent(OutputSettings.SETTING, unset -> output.name());
        settings.put("key", String.join(",", key()));
        settings.put("mode", mode().toString());
        settings.put("zone", zone.getId());
        settings.put("clock", clock.toString());
        return settings;
    }

    /** Only the clock, the idleness and the output can be set from outside {@code job.yaml}. */
    @Override
    public FolderJob with(Map<String, String> settings) {
        return new FolderJob(
                name,
                folder,
                title,
                inputs.stream().map(input -> input.with(settings)).toList(),
                tables,
                surroundings,
                output.named(settings.get(OutputSettings.SETTING)),
                zone,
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

    /** A program reads bytes, so of a typed row alone it gets the JSON. */
    @Override
    public String placed(String record, int partition, long place) {
        String line = record;
        if (!RecordLine.hasRaw(record) && sources.keySet().stream().anyMatch(Side::isProgram)) {
            byte[] json = Values.text(timed(streamOf(record)).values(record)).getBytes(UTF_8);
            line = RecordLine.withRaw(record, RawRecord.ofLine(RawRecord.Form.TYPED, json));
        }
        return RecordLine.placed(line, partition, place);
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
        return new Strictness(output.exactTiming(), false);
    }

    @Override
    public List<Side> sides() {
        return List.copyOf(sources.keySet());
    }

    @Override
    public String code(Side side) {
        Source source = sourceOf(side);
        return "tidemark." + Names.of(side.engine())
                + (source.isProgram()
                        ? ".harness.program.ProgramSide"
                        : source.isJava() ? ".harness.query.JavaSide" : ".harness.query.SqlSide");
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
