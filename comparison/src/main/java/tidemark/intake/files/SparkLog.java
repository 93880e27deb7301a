package tidemark.intake.files;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tidemark.errors.Refusal;
import tidemark.io.Disk;
import tidemark.io.Json;

/** The logs that a Spark job keeps in its checkpoint and its output: a file for each batch, with JSON on its lines. */
public final class SparkLog {
    public static final String SINK = "_spark_metadata";

    private SparkLog() {}

    static Set<String> filesWritten(Path output) throws IOException {
        return entries(output.resolve(SINK)).values().stream()
                .flatMap(List::stream)
                .map(SparkLog::fileName)
                .collect(Collectors.toSet());
    }

    /** Each batch's objects, by its number. In the second format of offsets, a source's name comes before its object. */
    public static SortedMap<Long, List<JsonNode>> entries(Path log) throws IOException {
        SortedMap<Long, List<JsonNode>> batches = new TreeMap<>();
        for (Path file : Disk.visible(log)) {
            String number = Disk.name(file).replace(".compact", "");
            if (number.matches("\\d{1,18}")) {
                List<JsonNode> objects = new ArrayList<>();
                for (String line : Files.readAllLines(file)) {
                    try {
                        if (line.contains("{")) {
                            objects.add(Json.MAPPER.readTree(line.substring(line.indexOf('{'))));
                        }
                    } catch (JsonProcessingException malformed) {
                        throw new Refusal(file + " is damaged: " + malformed.getOriginalMessage(), malformed);
                    }
                }
                batches.put(Long.valueOf(number), objects);
            }
        }
        return batches;
    }

    public static String path(JsonNode file) {
        return URI.create(file.path("path").asText()).getPath();
    }

    private static String fileName(JsonNode file) {
        return path(file).substring(path(file).lastIndexOf('/') + 1);
    }
}
