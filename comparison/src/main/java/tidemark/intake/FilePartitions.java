package tidemark.intake;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The partitions of merged files. Files that cover the same hours are in different ones, and a file that follows another
 * goes on in its partition, as a server's log does when it is rotated. Each is named after its first file.
 */
final class FilePartitions {
    private record Lane(
            String name, String lastFile, @Nullable Span covered) {}

    private FilePartitions() {}

    /** Each file's partition; none if they all follow each other. */
    static Map<String, String> of(List<String> earlier, Map<String, Span> files) {
        List<Lane> lanes = earlier.stream()
                .map(name -> new Lane(name, name, null))
                .collect(Collectors.toCollection(ArrayList::new));
        Map<String, String> partitions = new LinkedHashMap<>();
        for (Map.Entry<String, Span> file : files.entrySet().stream()
                .sorted(Comparator.comparingLong(each -> each.getValue().start()))
                .toList()) {
            Optional<Lane> free = lanes.stream()
                    .filter(lane -> lane.covered == null || file.getValue().follows(lane.covered))
                    .max(Comparator.comparingInt(lane -> likeness(lane.lastFile, file.getKey())));
            free.ifPresent(lanes::remove);
            partitions.put(file.getKey(), free.map(Lane::name).orElse(file.getKey()));
            lanes.add(new Lane(free.map(Lane::name).orElse(file.getKey()), file.getKey(), file.getValue()));
        }
        return lanes.size() > 1 ? partitions : Map.of();
    }

    /** For a file that comes later, and is not merged. Empty if there is no partition. */
    static String nearest(List<String> partitions, String file) {
        return partitions.stream()
                .max(Comparator.comparingInt(name -> likeness(name, file)))
                .orElse("");
    }

    /** A server's files start and end alike, and differ by a date or a number in between. */
    private static int likeness(String one, String other) {
        IntUnaryOperator alike = step -> (int) IntStream.range(0, Math.min(one.length(), other.length()))
                .takeWhile(at -> step > 0
                        ? one.charAt(at) == other.charAt(at)
                        : one.charAt(one.length() - 1 - at) == other.charAt(other.length() - 1 - at))
                .count();
        return alike.applyAsInt(1) + alike.applyAsInt(-1);
    }
}
