package tidemark.userjob.scenario;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.history.History;
import tidemark.intake.formats.JsonFields;
import tidemark.intake.formats.Timestamps;
import tidemark.intake.formats.Unreadable;
import tidemark.intake.formats.Yaml;
import tidemark.job.Clock;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.notation.Names;
import tidemark.records.RawRecord;
import tidemark.records.RecordLine;
import tidemark.rows.Row;
import tidemark.rows.Schema;
import tidemark.rows.Type;
import tidemark.rows.Values;
import tidemark.run.Exercise;
import tidemark.scenario.Dialect;
import tidemark.scenario.Scenario;
import tidemark.simulator.Simulator;
import tidemark.userjob.FolderJob;
import tidemark.userjob.OutputSettings;
import tidemark.userjob.StreamInput;
import tidemark.userjob.columns.Cells;
import tidemark.userjob.definition.FolderInput;
import tidemark.userjob.definition.InputYaml;
import tidemark.userjob.definition.JobFolder;
import tidemark.userjob.report.FolderExercise;
import tidemark.verdict.Expected;
import tidemark.verdict.ExpectedRows;

/** Scenarios whose events are a folder's records, as maps. */
public record FolderDialect(JobFolder folder) implements Dialect {
    private static final String DAY = "2024-01-15T";

    /** The field that names a record's partition, where no column does. */
    private static final String PARTITION = "@";

    @Override
    public FolderJob job() {
        return folder.job();
    }

    @Override
    public Exercise exercise(Job job) {
        return new FolderExercise(folder, (FolderJob) job, null);
    }

    /** {@link Dialects} reads the first two, to open the folder. */
    @Override
    public List<String> settings() {
        return List.of("columns", "tables", OutputSettings.SETTING);
    }

    @Override
    public List<String> header(Job job, Path file) {
        Path here = requireNonNull(file.toAbsolutePath().normalize().getParent());
        Function<Path, String> fromHere = path -> Yaml.quote(
                here.relativize(path.toAbsolutePath().normalize()).toString().replace(File.separatorChar, '/'));
        List<String> lines = new ArrayList<>(List.of("job: " + fromHere.apply(Path.of(job().folder()))));
        job.pairing().ifPresent(output -> lines.add(OutputSettings.SETTING + ": " + Yaml.quote(output.name())));
        List<String> columns = folder.inputs().stream()
                .filter(input -> input.inferred() || input.address().onDisk().isEmpty())
                .filter(input -> !input.schema().columns().isEmpty())
                .map(input -> "  " + input.name() + ": " + InputYaml.columns(input.schema()))
                .toList();
        List<String> tables = folder.inputs().stream()
                .filter(input -> input.stream() == null && folder.replaced().containsKey(input.name()))
                .map(input -> "  " + input.name() + ": "
                        + fromHere.apply(input.address().onDisk().orElseThrow()))
                .toList();
        lines.addAll(columns.isEmpty() ? columns : Lists.join(List.of("columns:"), columns));
        lines.addAll(tables.isEmpty() ? tables : Lists.join(List.of("tables:"), tables));
        return lines;
    }

    @Override
    public Placed read(String stream, Yaml event, List<String> partitions) {
        Yaml named = event.entries().get(PARTITION);
        if (named == null && !partitions.isEmpty()) {
            throw event.mistake("the record must name its partition, as in \"@\": " + partitions.get(0));
        }
        String partition = partitions.isEmpty()
                ? ""
                : requireNonNull(named)
                        .as(text -> partitions.contains(text)
                                ? text
                                : Names.parse("partition", partitions, name -> name, text));
        FolderInput input = Names.parse("stream", folder.streams(), FolderInput::name, stream);
        event.entries().forEach((name, value) -> {
            if (input.schema().find(name).isEmpty()
                    && !name.equals(RawEvent.FIELD)
                    && (!name.equals(PARTITION) || partitions.isEmpty())) {
                throw value.mistake("'" + name + "' is not a column of " + stream + ", which has: " + input.schema());
            }
        });
        Yaml raw = event.entries().get(RawEvent.FIELD);
        if (raw != null
                && event.entries().keySet().stream()
                        .allMatch(name -> input.schema().find(name).isEmpty())) {
            return new Placed(input.line(RawEvent.read(raw)), partition);
        }
        try {
            Row row = input.read(new JsonFields(event.json(), Map.of()), name -> name, cells());
            String line = RecordLine.of(input.name(), input.time(row), row);
            return new Placed(raw == null ? line : input.withRaw(line, RawEvent.read(raw)), partition);
        } catch (Unreadable | Refusal misfit) {
            throw event.mistake(requireNonNull(misfit.getMessage()));
        }
    }

    /** A bare time falls on the same day as in any other scenario. */
    private Cells cells() {
        Timestamps.Parser usual = Timestamps.parser(null, job().zone());
        return new Cells(text -> usual.any(text.matches("\\d\\d?:.*") ? DAY + text : text), true);
    }

    /** Where the record as it stood gives its row, it is written alone, so that an edit reaches every side. */
    @Override
    public String write(Placed event) {
        String record = event.record();
        FolderInput input = Names.parse("stream", folder.streams(), FolderInput::name, RecordLine.input(record));
        StreamInput stream = requireNonNull(input.stream());
        RawRecord raw = RecordLine.raw(record);
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        if (!event.partition().isEmpty()) {
            fields.put(PARTITION, event.partition());
        }
        if (raw == null || !stream.values(input.line(raw)).equals(stream.values(record))) {
            fields.putAll(stream.values(record));
        }
        if (raw != null) {
            fields.put(RawEvent.FIELD, RawEvent.write(raw));
        }
        return Yaml.ascii(Values.text(fields));
    }

    @Override
    public Facts facts(String record) {
        String input = RecordLine.input(record);
        Map<String, @Nullable Object> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        values.putAll(job().input(input).values(record));
        return new Facts(input, RecordLine.time(record), values);
    }

    @Override
    public List<String> expectable() {
        return List.of("rows", "written");
    }

    /** A row is checked on the columns that it names, whose types only the side can tell. */
    @Override
    public List<Expected> expected(Map<String, Yaml> lists, Job job) {
        List<Expected> expected = new ArrayList<>();
        lists.forEach((name, list) -> {
            List<Map<String, Yaml>> rows =
                    list.items().stream().map(Yaml::entries).toList();
            expected.add((side, history, matching) -> new ExpectedRows(
                            name,
                            name.equals("rows") ? History::result : History::current,
                            matching.key(),
                            rows.stream().map(row -> row(row, history.schema())).toList())
                    .against(side, history, matching));
        });
        return expected;
    }

    private Map<String, @Nullable Object> row(Map<String, Yaml> cells, Schema side) {
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        cells.forEach((name, value) -> {
            Schema.Column column = side.find(name)
                    .orElseThrow(() -> value.mistake("'" + name + "' is not a column of the result, which has: "
                            + String.join(", ", side.names())));
            try {
                boolean exactNumber = column.type().isNumber() && !column.type().holdsDouble();
                row.put(
                        column.lowerCase(),
                        cells().read(exactNumber ? new Schema.Column(name, Type.DECIMAL) : column, value.json()));
            } catch (Unreadable misfit) {
                throw value.mistake(misfit.reason());
            }
        });
        return row;
    }

    @Override
    public List<UnaryOperator<String>> simplifications() {
        return List.of();
    }

    @Override
    public IntFunction<Scenario> random(long seed, Clock clock) throws IOException {
        boolean typed = job().sides().stream().noneMatch(Side::isProgram)
                && job().inputs().stream().allMatch(input -> input.time() != null);
        BiFunction<Random, Integer, List<Scenario.Stage>> schedules =
                typed ? RandomSchedules.from(folder)::make : Reorderings.from(folder)::make;
        Job job = job().with(Map.of("clock", clock.toString()));
        return run -> Scenario.hunted(job, schedules.apply(Simulator.random(seed, run), run), seed, run);
    }
}
