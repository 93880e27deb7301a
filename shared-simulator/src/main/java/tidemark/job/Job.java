package tidemark.job;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tidemark.errors.Refusal;
import tidemark.notation.Names;
import tidemark.records.RawRecord;
import tidemark.records.RecordLine;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.rows.Values;

/**
 * A job with its settings: all that a side is told besides the records of each step.
 *
 * @param folder where its {@code job.yaml} lies, absolute
 * @param tables the static ones, which are whole before the first step
 * @param zone both engines' session zone, and that of a time with no offset
 */
public record Job(
        String name,
        String folder,
        String title,
        List<StreamInput> inputs,
        Map<String, Schema> tables,
        Surroundings surroundings,
        OutputSettings output,
        ZoneId zone,
        Clock clock,
        Map<Side, Source> sources,
        Traits traits)
        implements Serializable {
    /** After an input's name, the setting that holds its columns. */
    public static final String COLUMNS = ".columns";

    /** Every setting, by the name of its option. */
    public Map<String, String> settings() {
        if (traits.options() != null) {
            return traits.options();
        }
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

    /** Only the clock, the idleness and the output can be set from outside {@code job.yaml}. Other names are ignored. */
    public Job with(Map<String, String> settings) {
        return new Job(
                name,
                folder,
                title,
                inputs.stream().map(input -> input.with(settings)).toList(),
                tables,
                surroundings,
                output.named(settings.get(OutputSettings.SETTING)),
                zone,
                Names.parse(Clock.class, settings.getOrDefault("clock", "shared")),
                sources,
                traits);
    }

    public Job with(OutputSettings other) {
        return new Job(name, folder, title, inputs, tables, surroundings, other, zone, clock, sources, traits);
    }

    /** Its programs then get each stream as its steps hold it, and each table as the run keeps it. */
    public Job with(Map<Side, Source> programs, Traits known) {
        Surroundings apart = new Surroundings(surroundings.folder(), Map.of(), surroundings.aliases(), false);
        return new Job(
                name,
                folder,
                title,
                inputs.stream().map(StreamInput::untyped).toList(),
                tables,
                apart,
                output,
                zone,
                clock,
                programs,
                known);
    }

    public Job with(Side side, Source code) {
        Map<Side, Source> all = new LinkedHashMap<>(sources);
        all.put(side, code);
        return new Job(name, folder, title, inputs, tables, surroundings, output, zone, clock, all, traits);
    }

    /** Without the other sides. */
    public Job only(Side side) {
        return new Job(
                name,
                folder,
                title,
                inputs,
                tables,
                surroundings,
                output,
                zone,
                clock,
                Map.of(side, source(side)),
                traits);
    }

    public Job with(Traits.Flag flag) {
        Set<Traits.Flag> flags = EnumSet.of(flag);
        flags.addAll(traits.flags());
        Traits more = new Traits(traits.steps(), traits.options(), traits.rowsPerRecord(), flags);
        return new Job(name, folder, title, inputs, tables, surroundings, output, zone, clock, sources, more);
    }

    public Job forSurvey() {
        Surroundings survey =
                new Surroundings(surroundings.folder(), surroundings.paths(), surroundings.aliases(), true);
        return new Job(name, folder, title, inputs, tables, survey, output, zone, clock, sources, traits);
    }

    public List<String> streams() {
        return inputs.stream().map(StreamInput::name).toList();
    }

    public StreamInput input(String stream) {
        // It is asked for each record, so the help with spelling comes last.
        for (StreamInput input : inputs) {
            if (input.name().equals(stream)) {
                return input;
            }
        }
        return Names.parse("stream", inputs, StreamInput::name, stream);
    }

    public String streamOf(String record) {
        return inputs.size() == 1 ? inputs.get(0).name() : RecordLine.input(record);
    }

    /** Whether a stream's records name their own partition, whatever file or topic they come from. */
    public boolean splitsByValue(String stream) {
        return input(stream).partition() != null;
    }

    /** Null unless its stream is split by value. Null and the empty string are values like any other, and each names one. */
    public @Nullable String partitionOf(String record) {
        StreamInput input = input(streamOf(record));
        if (input.partition() == null) {
            return null;
        }
        if (!RecordLine.isTyped(record)) {
            return "";
        }
        String name = Values.text(input.values(record).get(input.partition()));
        return name.isEmpty() ? "\"\"" : name;
    }

    /** A record as its step holds it, with its partition and its place. A program gets a typed row as its JSON. */
    public String placed(String record, int partition, long place) {
        if (stepFormat().bare() != null) {
            return record;
        }
        String line = record;
        if (!RecordLine.hasRaw(record) && sources.keySet().stream().anyMatch(Side::isProgram)) {
            byte[] json = Values.text(input(streamOf(record)).values(record)).getBytes(UTF_8);
            line = RecordLine.withRaw(record, RawRecord.ofLine(RawRecord.Form.TYPED, json));
        }
        return RecordLine.placed(line, partition, place);
    }

    public Idleness idleness(String stream) {
        return input(stream).idleness();
    }

    public StepFormat stepFormat() {
        return traits.steps();
    }

    public boolean has(Traits.Flag flag) {
        return traits.flags().contains(flag);
    }

    /** The columns that tell which rows are about the same thing. */
    public List<String> key() {
        return output.key();
    }

    public Mode mode() {
        return output.comparedMode();
    }

    public Rules rules() {
        return output.rules();
    }

    public Strictness strictness() {
        return new Strictness(output.exactTiming(), has(Traits.Flag.EXACT_DOUBLES));
    }

    /** Empty for a job whose sides have one output each, with the columns that they give it. */
    public Optional<Pairing> pairing() {
        return Optional.ofNullable(output.pairing());
    }

    /** Whether a side has the output that is compared. */
    public boolean isWrittenBy(Side side) {
        return pairing().filter(paired -> paired.lacking().contains(side)).isEmpty();
    }

    public List<Side> sides() {
        return List.copyOf(sources.keySet());
    }

    public Source source(Side side) {
        return requireNonNull(sources.get(side), side.name());
    }

    /**
     * Whether a side's checkpoint holds its whole watermark. Of several inputs' Spark keeps only the least, and Flink forgets
     * how far it went while one was idle. Either would then keep records that an uninterrupted run drops.
     */
    public boolean resumes(Side side) {
        boolean mayIdle = clock == Clock.NATIVE
                && !inputs.stream().map(StreamInput::idleness).allMatch(Idleness.NEVER::equals);
        return inputs.size() == 1 || (side.engine() == Side.Engine.FLINK && !mayIdle);
    }

    public Refusal readsNoStream() {
        return new Refusal("it reads none of the job's streams: " + String.join(", ", streams()));
    }

    /** A script may repeat the zone, and not change it. */
    public void requireZone(String ofScript) {
        if (!ZoneId.of(ofScript).normalized().equals(zone.normalized())) {
            throw new Refusal("it sets the time zone " + ofScript + ", and job.yaml has " + zone
                    + ". Give both the same. For programs with no job.yaml, tidemark new writes one");
        }
    }
}
