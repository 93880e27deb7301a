package tidemark.logs.check;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tidemark.files.Json;
import tidemark.intake.InputFiles;
import tidemark.text.Refusal;

/** The logs that a participant's Spark job keeps in its checkpoint and its output: a file for each batch. */
public final class SparkMetadata {
    static final String SINK = "_spark_metadata";

    private SparkMetadata() {}

    /** The names of the files that each batch read. A batch without data read none. */
    public static List<List<String>> batches(Path checkpoint) throws IOException {
        Path sources = checkpoint.resolve("sources").resolve("0");
        if (!Files.isDirectory(sources) || !Files.isDirectory(checkpoint.resolve("offsets"))) {
            throw new Refusal(checkpoint
                    + " is not the checkpoint of a Spark query on files: it has no sources/0 or no offsets.");
        }
        Map<Long, Set<String>> listings = new HashMap<>();
        for (JsonNode file : entries(sources)) {
            listings.computeIfAbsent(file.path("batchId").asLong(), first -> new LinkedHashSet<>())
                    .add(name(file));
        }
        List<List<String>> batches = new ArrayList<>();
        long listed = -1;
        for (JsonNode offset : entries(checkpoint.resolve("offsets"))) {
            if (offset.has("logOffset")) {
                long upTo = offset.get("logOffset").asLong();
                if (upTo == listed) {
                    batches.add(List.of());
                }
                // Spark keeps the offsets of its last 100 batches. Earlier ones are taken as having had no pause.
                while (listed < upTo) {
                    Set<String> files = listings.get(++listed);
                    if (files == null) {
                        throw new Refusal(checkpoint + " is damaged: sources/0 lacks batch " + listed + ".");
                    }
                    batches.add(List.copyOf(files));
                }
            }
        }
        return batches;
    }

    static Set<String> filesWritten(Path output) throws IOException {
        return entries(output.resolve(SINK)).stream().map(SparkMetadata::name).collect(Collectors.toSet());
    }

    private static List<JsonNode> entries(Path log) throws IOException {
        List<JsonNode> entries = new ArrayList<>();
        for (Path file : InputFiles.list(log)) {
            for (String line : Files.readAllLines(file)) {
                try {
                    if (line.startsWith("{")) {
                        entries.add(Json.MAPPER.readTree(line));
                    }
                } catch (JsonProcessingException malformed) {
                    throw new Refusal(file + " is damaged: " + malformed.getOriginalMessage(), malformed);
                }
            }
        }
        return entries;
    }

    private static String name(JsonNode file) {
        String path = URI.create(file.path("path").asText()).getPath();
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
