package tidemark.storedrun;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.annotation.Nulls;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tidemark.collections.Lists;
import tidemark.errors.Refusal;
import tidemark.intake.Address;
import tidemark.intake.Batching;
import tidemark.intake.FileNotes;
import tidemark.intake.InputSpec;
import tidemark.intake.files.Reading;
import tidemark.intake.kafka.Access;
import tidemark.io.Disk;
import tidemark.io.Fingerprint;
import tidemark.io.Json;
import tidemark.job.Job;
import tidemark.job.Side;
import tidemark.runfolder.Layout;
import tidemark.sides.Engines;

/**
 * How a run was made, as {@code run.json} keeps it for {@code explain}, {@code shrink} and {@code --resume}.
 *
 * @param settings the job's name, under {@code job}, and its settings
 * @param versions those that the command gave
 * @param input the address of its first input
 * @param mayMerge whether files are merged by time when their records call for it
 * @param cutByDefault whether Tidemark chose where an input's batches end, and not the user or the files
 * @param inputFiles each file that was read, by name
 * @param skipped what lies in the input and is not read
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
public record Manifest(
        int format,
        Map<String, String> settings,
        List<String> sides,

        @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
        Map<Side.Engine, String> versions,

        String input,
        @Nullable Brought brought,
        @JsonUnwrapped Reading reading,
        @Nullable Integer filesPerBatch,
        @Nullable Long linesPerBatch,
        boolean mayMerge,
        boolean cutByDefault,
        Map<String, Fingerprint> inputFiles,
        @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, FileNotes> notes,
        @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> skipped) {

    /**
     * Where a user's own job came from.
     *
     * @param paths the inputs that were given in place of those in {@code job.yaml}
     * @param reading how {@code job.yaml} has each input read
     */
    public record Brought(String folder, Map<String, String> paths, Map<String, Reading> reading) {
        public Map<String, Address> inputs(Access kafka) {
            Map<String, Address> inputs = new HashMap<>();
            paths.forEach((name, path) -> inputs.put(name, Address.parse(path, kafka)));
            return inputs;
        }
    }

    public static Manifest of(
            Job job,
            List<Side> sides,
            Engines engines,
            Address input,
            @Nullable Brought brought,
            Reading reading,
            @Nullable Batching batching,
            boolean mayMerge,
            boolean cutByDefault) {
        Map<String, String> settings = new LinkedHashMap<>(Map.of("job", job.name()));
        settings.putAll(job.settings());
        return new Manifest(
                Layout.FORMAT,
                settings,
                sides.stream().map(Side::name).toList(),
                engines.versions(),
                input.absolute().toString(),
                brought,
                reading,
                batching instanceof Batching.ByFiles each ? each.files() : null,
                batching instanceof Batching.ByLines each ? each.lines() : null,
                mayMerge,
                cutByDefault,
                Map.of(),
                Map.of(),
                List.of());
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

    /** Where the job of an earlier run came from. */
    public static @Nullable Brought broughtTo(Layout run) throws IOException {
        return anyIn(run).map(Manifest::brought).orElse(null);
    }

    /** That of a run, or of one of its outputs, which were all made in the same way. */
    public static Optional<Manifest> anyIn(Layout run) throws IOException {
        for (Path folder : Lists.join(List.of(run.root()), Disk.visible(run.root()))) {
            if (Files.exists(new Layout(folder).manifest()) && !folder.equals(run.smallestRun())) {
                return Optional.of(read(new Layout(folder)));
            }
        }
        return Optional.empty();
    }

    public @Nullable Batching batching() {
        return filesPerBatch != null
                ? new Batching.ByFiles(filesPerBatch)
                : linesPerBatch != null ? new Batching.ByLines(linesPerBatch) : null;
    }

    /** With more files read, and what the inputs now hold beside them. */
    public Manifest withFiles(
            Map<String, Fingerprint> moreFiles, Map<String, FileNotes> moreNotes, List<InputSpec> specs)
            throws IOException {
        Map<String, Fingerprint> files = new LinkedHashMap<>(inputFiles);
        files.putAll(moreFiles);
        Map<String, FileNotes> allNotes = new LinkedHashMap<>(notes);
        allNotes.putAll(moreNotes);
        List<String> unread = new ArrayList<>();
        for (InputSpec spec : specs) {
            unread.addAll(spec.skipped());
            // A schedule may leave files out, and a live run may end before it comes to them.
            spec.files().keySet().stream()
                    .filter(name -> !files.containsKey(name))
                    .forEach(unread::add);
        }
        return new Manifest(
                format,
                settings,
                sides,
                versions,
                input,
                brought,
                reading,
                filesPerBatch,
                linesPerBatch,
                mayMerge,
                cutByDefault,
                files,
                allNotes,
                unread);
    }
}
