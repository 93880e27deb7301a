package tidemark.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tidemark.intake.Address;
import tidemark.kafka.Access;
import tidemark.text.Refusal;

/** Reads the values of {@code --input} for a job folder: {@code NAME=PATH}, or a bare path for its only stream. */
final class InputOption {
    private InputOption() {}

    static Map<String, Address> paths(List<String> values, Access kafka) {
        Map<String, Address> paths = new TreeMap<>();
        for (String value : values) {
            // A partition's folder is also written so.
            boolean named = value.matches("(?s)\\w+=.+") && !Files.exists(Path.of(value));
            String name = named ? value.substring(0, value.indexOf('=')) : "";
            if (paths.put(name, Address.parse(named ? value.substring(name.length() + 1) : value, kafka)) != null) {
                throw new Refusal("--input is given twice for the same input. Put its files in one folder.");
            }
        }
        return paths;
    }
}
