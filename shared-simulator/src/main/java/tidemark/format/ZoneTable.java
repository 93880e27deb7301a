package tidemark.format;

import java.io.IOException;
import java.io.Reader;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The borough of each taxi zone. */
public record ZoneTable(Map<Integer, String> boroughs) implements Serializable {
    private static final List<String> HEADER = List.of("LocationID", "Borough");

    public ZoneTable {
        boroughs = Map.copyOf(boroughs);
    }

    /** Reads a table that starts with the columns {@code LocationID,Borough}. Users' tables go through intake. */
    public static ZoneTable read(Reader text) throws IOException {
        return new ZoneTable(
                Csv.read(text, HEADER, cells -> Map.entry(Integer.valueOf(cells.get(0)), Csv.unguard(cells.get(1))))
                        .stream()
                        .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    public static ZoneTable read(Path file) throws IOException {
        return read(Files.newBufferedReader(file));
    }

    /** Null for a trip with no zone, or with one that the table does not list. */
    public @Nullable String boroughOf(@Nullable Integer zone) {
        return zone == null ? null : boroughs.get(zone);
    }

    public void write(Path file) throws IOException {
        Csv.write(
                file,
                HEADER,
                new TreeMap<>(boroughs)
                        .entrySet().stream()
                                .map(zone -> List.of(zone.getKey().toString(), Csv.guard(zone.getValue()))));
    }
}
