package tidemark.run;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tidemark.files.Disk;
import tidemark.files.Fingerprint;
import tidemark.files.Json;
import tidemark.intake.Batching;
import tidemark.job.Job;
import tidemark.job.Jobs;
import tidemark.job.Side;
import tidemark.layout.Layout;
import tidemark.text.Refusal;

/**
 * How a run was made, as {@code run.json} keeps it for {@code explain} and {@code --resume}.
 *
 * @param settings the job's name, under {@code job}, and its settings
 * @param inputFiles each file that was read, by name
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Manifest(
        int format,
        Map<String, String> settings,
        List<String> sides,
        String input,
        @Nullable String pattern,
        @Nullable Integer filesPerBatch,
        @Nullable Long linesPerBatch,
        Map<String, Fingerprint> inputFiles) {

    public static Manifest of(
            Job job, List<Side> sides, Path input, @Nullable String pattern, @Nullable Batching batching) {
        Map<String, String> settings = new LinkedHashMap<>(Map.of("job", job.name()));
        settings.putAll(job.settings());
        return new Manifest(
                Layout.FORMAT,
                settings,
                sides.stream().map(Side::name).toList(),
                input.toAbsolutePath().normalize().toString(),
                pattern,
                batching instanceof Batching.ByFiles each ? each.files() : null,
                batching instanceof Batching.ByLines each ? each.lines() : null,
                Map.of());
    }

    public static Manifest read(Layout layout) throws IOException {
        Path file = layout.manifest();
        if (!Files.exists(file)) {
            throw new Refusal(layout.root() + " is not a run folder: it has no " + Disk.name(file)
                    + ". Give one that compare or scenario wrote.");
        }
        int format = Json.read(file, JsonNode.class).path("format").asInt();
        if (format < 1 || format > Layout.FORMAT) {
            throw new Refusal(
                    file + " is damaged, or from a later Tidemark: its format is not from 1 to " + Layout.FORMAT + ".");
        }
        return Json.read(file, Manifest.class);
    }

    public Job job() {
        return Jobs.parse(settings.getOrDefault("job", "")).with(settings);
    }

    public @Nullable Batching batching() {
        return filesPerBatch != null
                ? new Batching.ByFiles(filesPerBatch)
                : linesPerBatch != null ? new Batching.ByLines(linesPerBatch) : null;
    }

    public Manifest withInputFiles(Map<String, Fingerprint> more) {
        Map<String, Fingerprint> all = new LinkedHashMap<>(inputFiles);
        all.putAll(more);
        return new Manifest(format, settings, sides, input, pattern, filesPerBatch, linesPerBatch, all);
    }
}
