package tidemark.io;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The order in which files are taken: {@code app-2} before {@code app-10}, and rotated logs oldest first. */
public final class NaturalOrder {
    /** {@code access.log.2.gz} is older than {@code access.log.1}, and both are older than {@code access.log}. */
    private static final Pattern NUMBERED = Pattern.compile("(.*)\\.(\\d{1,4})");

    /** {@code access.log-20240115} is older than {@code access.log-20240116}, and both than {@code access.log}. */
    private static final Pattern DATED = Pattern.compile("(.*)[-._](\\d{4}-?\\d\\d-?\\d\\d.*)");

    private static final Pattern LOG_NAME = Pattern.compile("(?i).*(log|txt|out|jsonl?)");
    private static final Pattern COMPRESSED = Pattern.compile("\\.(gz|bz2|xz|zstd?)$");
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    private NaturalOrder() {}

    public static List<Path> sorted(List<Path> files) {
        Set<String> names = files.stream().map(Disk::name).collect(Collectors.toSet());
        // Otherwise part.1 and part.2 are just numbered.
        Predicate<String> rotates =
                stem -> names.contains(stem) || LOG_NAME.matcher(stem).matches();
        Map<Path, String> keys =
                files.stream().collect(Collectors.toMap(file -> file, file -> sortKey(Disk.name(file), rotates)));
        return files.stream()
                .sorted(Comparator.comparing((Path file) -> requireNonNull(keys.get(file)))
                        .thenComparing(Disk::name))
                .toList();
    }

    private static String sortKey(String name, Predicate<String> rotates) {
        String plain = COMPRESSED.matcher(name).replaceFirst("");
        Matcher numbered = NUMBERED.matcher(plain);
        if (numbered.matches() && rotates.test(numbered.group(1))) {
            return padNumbers(numbered.group(1) + "\0a" + (9_999 - Integer.parseInt(numbered.group(2))));
        }
        Matcher dated = DATED.matcher(plain);
        return padNumbers(
                dated.matches() && rotates.test(dated.group(1))
                        ? dated.group(1) + "\0b" + dated.group(2)
                        : plain + "\0c");
    }

    private static String padNumbers(String text) {
        return DIGITS.matcher(text)
                .replaceAll(digits -> "0".repeat(Math.max(0, 40 - digits.group().length())) + digits.group());
    }
}
