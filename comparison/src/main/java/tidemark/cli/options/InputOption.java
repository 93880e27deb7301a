package tidemark.cli.options;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import tidemark.errors.Refusal;
import tidemark.intake.Address;
import tidemark.intake.kafka.Access;
import tidemark.program.SourceNames;

/** Reads the values of {@code --input} for a job folder: {@code NAME=PATH}, or a bare path for its only stream. */
public final class InputOption {
    private InputOption() {}

    public static Map<String, Address> paths(List<String> values, Access kafka) {
        return paths(values, kafka, bare -> "");
    }

    /** For programs that come with no folder, a bare path is the input that has the name of its last part. */
    public static Map<String, Address> named(List<String> values, Access kafka) {
        return paths(
                values,
                kafka,
                bare -> SourceNames.plain(SourceNames.ofPath(bare.absolute().toString())));
    }

    private static Map<String, Address> paths(List<String> values, Access kafka, Function<Address, String> nameOfBare) {
        Map<String, Address> paths = new TreeMap<>();
        for (String value : values) {
            // A partition's folder is also written so.
            boolean named = value.matches("(?s)\\w+=.+") && !Files.exists(Path.of(value));
            Address address = Address.parse(named ? value.substring(value.indexOf('=') + 1) : value, kafka);
            if (paths.put(named ? value.substring(0, value.indexOf('=')) : nameOfBare.apply(address), address)
                    != null) {
                throw new Refusal("--input is given twice for the same input. Put its files in one folder.");
            }
        }
        return paths;
    }
}
