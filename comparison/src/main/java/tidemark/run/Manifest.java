package tidemark.run;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tidemark.format.Disk;
import tidemark.format.Fingerprint;
import tidemark.intake.Batching;
import tidemark.job.Names;
import tidemark.job.Refusal;
import tidemark.job.Settings;
import tidemark.job.Side;
import tidemark.recording.Json;
import tidemark.side.Task;

/**
 * How a run was made, as {@code run.json} keeps it for {@code explain} and {@code --resume}.
 *
 * @param folder where the run was made, since both engines' checkpoints hold absolute paths
 * @param inputFiles each file that was read, by name
 * @param checkpointFiles what the sides had stored when the run ended well; empty while it runs, or if it did not
 */
public record Manifest(
        Path folder,
        Settings settings,
        Set<Side> sides,
        Path input,
        @Nullable String pattern,
        @Nullable Batching batching,
        Map<String, Fingerprint> inputFiles,
        Map<String, Fingerprint> checkpointFiles) {
    public static final String NAME = "run.json";

    /** The version of the run folder as a whole. */
    public static final int FORMAT = 1;

    public Manifest withInputFiles(Map<String, Fingerprint> more) {
        Map<String, Fingerprint> all = new LinkedHashMap<>(inputFiles);
        all.putAll(more);
        return new Manifest(folder, settings, sides, input, pattern, batching, all, Map.of());
    }

    /** Notes what the sides have stored, so that damage to it shows before anything resumes from it. */
    public Manifest sealed() throws IOException {
        Map<String, Fingerprint> stored = new TreeMap<>();
        for (Side side : sides) {
            for (String name : Task.FOLDERS) {
                addFiles(folder.resolve(side.toString()).resolve(name), stored);
            }
        }
        return new Manifest(folder, settings, sides, input, pattern, batching, inputFiles, stored);
    }

    private void addFiles(Path directory, Map<String, Fingerprint> files) throws IOException {
        for (Path entry : Disk.list(directory)) {
            if (Files.isDirectory(entry)) {
                addFiles(entry, files);
            } else if (!Disk.name(entry).startsWith(".")) {
                files.put(folder.relativize(entry).toString(), Fingerprint.of(entry));
            }
        }
    }

    public static Manifest read(Path runFolder) throws IOException {
        Path file = runFolder.resolve(NAME);
        if (!Files.exists(file)) {
            throw new Refusal(runFolder + " is not a run folder: it has no " + NAME
                    + ". Give one that compare or scenario wrote, such as out/logs.");
        }
        JsonNode root = Json.read(file);
        if (root.path("format").asInt() != FORMAT) {
            throw new Refusal(file + " is damaged, or from a later Tidemark: its format is not " + FORMAT + ".");
        }
        return new Manifest(
                Path.of(root.path("folder").asText()),
                Settings.fromMap(map(root.path("settings"), text -> text)),
                root.path("sides")
                        .valueStream()
                        .map(side -> Names.parse(Side.class, side.asText()))
                        .collect(Collectors.toCollection(TreeSet::new)),
                Path.of(root.path("input").asText()),
                root.path("pattern").textValue(),
                root.has("filesPerBatch")
                        ? new Batching.ByFiles(root.get("filesPerBatch").asInt())
                        : root.has("linesPerBatch")
                                ? new Batching.ByLines(root.get("linesPerBatch").asLong())
                                : null,
                map(root.path("inputFiles"), Fingerprint::parse),
                map(root.path("checkpointFiles"), Fingerprint::parse));
    }

    public void write() throws IOException {
        ObjectNode root = Json.MAPPER.createObjectNode().put("format", FORMAT).put("folder", folder.toString());
        put(root.putObject("settings"), settings.toMap());
        sides.stream().map(Side::toString).forEach(root.putArray("sides")::add);
        root.put("input", input.toString()).put("pattern", pattern);
        putBatching(root);
        put(root.putObject("inputFiles"), inputFiles);
        put(root.putObject("checkpointFiles"), checkpointFiles);
        Json.write(folder.resolve(NAME), root);
    }

    public void putBatching(ObjectNode object) {
        if (batching instanceof Batching.ByFiles each) {
            object.put("filesPerBatch", each.files());
        } else if (batching instanceof Batching.ByLines each) {
            object.put("linesPerBatch", each.lines());
        }
    }

    private static void put(ObjectNode object, Map<String, ?> values) {
        values.forEach((name, value) -> object.put(name, value.toString()));
    }

    private static <T> Map<String, T> map(JsonNode object, Function<String, T> parser) {
        Map<String, T> values = new LinkedHashMap<>();
        object.forEachEntry((name, value) -> values.put(name, parser.apply(value.asText())));
        return values;
    }
}
