package tidemark.course.trips;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Collectors;
import tidemark.errors.Refusal;
import tidemark.intake.files.InputFiles;
import tidemark.intake.files.Reading;
import tidemark.intake.files.TextFile;
import tidemark.intake.formats.Numbers;
import tidemark.intake.formats.Table;
import tidemark.intake.formats.Unreadable;
import tidemark.recording.Origin;
import tidemark.rows.Row;
import tidemark.rows.Rows;
import tidemark.trips.TripStream;

/** A user's zone table: a file, or a folder of parts. {@code N/A} is a borough, not a missing value. */
public final class ZoneFile {
    private record Zone(Origin origin, int id, String borough) {
        /** Spellings that differ only in letter case are one borough. */
        String folded() {
            return borough.toUpperCase(Locale.ROOT);
        }
    }

    private ZoneFile() {}

    public static Rows read(Path input, Reading reading) throws IOException {
        Map<Integer, Zone> zones = new TreeMap<>();
        for (Path file : Files.isDirectory(input)
                ? InputFiles.require(input)
                : List.of(InputFiles.requireFile(input, "zone table"))) {
            for (Zone zone :
                    Files.size(file) == 0 ? List.<Zone>of() : rows(file, InputFiles.name(input, file), reading)) {
                Zone earlier = zones.putIfAbsent(zone.id(), zone);
                if (earlier != null && !earlier.folded().equals(zone.folded())) {
                    throw new Refusal(input + " lists zone " + zone.id() + " twice with different boroughs: "
                            + earlier.borough() + " at " + earlier.origin() + " and " + zone.borough() + " at "
                            + zone.origin() + ".");
                }
            }
        }
        if (zones.isEmpty()) {
            throw new Refusal(input + " lists no zone.");
        }
        Map<String, Long> uses =
                zones.values().stream().collect(Collectors.groupingBy(Zone::borough, Collectors.counting()));
        Map<String, String> commonest = zones.values().stream()
                .collect(Collectors.toMap(
                        Zone::folded, Zone::borough, BinaryOperator.maxBy(Comparator.comparing(uses::get))));
        return new Rows(
                TripStream.ZONE_COLUMNS,
                zones.values().stream()
                        .map(zone -> Row.of(zone.id(), commonest.get(zone.folded())))
                        .toList());
    }

    private static List<Zone> rows(Path file, String name, Reading reading) throws IOException {
        try (Table table = Table.open(file, reading, List.of("LocationID", "Borough"))) {
            int ids = table.require("LocationID");
            int boroughs = table.require("Borough");
            return table.readAll(row -> {
                Integer id = Numbers.parseWhole(row.cells().get(ids));
                String borough =
                        row.cells().get(boroughs).replaceAll("\\h+", " ").strip();
                if (id == null || borough.isEmpty()) {
                    throw new Unreadable("a zone needs both a LocationID and a Borough.");
                }
                if (TextFile.isGarbled(borough)) {
                    throw new Unreadable("the borough is not UTF-8 text. Try --encoding windows-1252.");
                }
                return new Zone(new Origin(name, row.line()), id, Normalizer.normalize(borough, Normalizer.Form.NFC));
            });
        }
    }
}
