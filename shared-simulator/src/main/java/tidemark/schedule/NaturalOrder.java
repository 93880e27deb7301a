package tidemark.schedule;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.format.Disk;

/** The order in which files are taken: {@code app-2} before {@code app-10}, and rotated logs oldest first. */
public final class NaturalOrder {
    /** {@code access.log.2.gz} is older than {@code access.log.1}, and both are older than {@code access.log}. */
    private static final Pattern NUMBERED =
            Pattern.compile("(.*(?:log|txt|out|json|jsonl))\\.(\\d{1,4})", Pattern.CASE_INSENSITIVE);

    /** {@code access.log-20240115} is older than {@code access.log-20240116}, and both than {@code access.log}. */
    private static final Pattern DATED =
            Pattern.compile("(.*(?:log|txt|out|json|jsonl))[-._](\\d{4}-?\\d\\d-?\\d\\d.*)", Pattern.CASE_INSENSITIVE);

    private static final Pattern DIGITS = Pattern.compile("\\d+");

    public static final Comparator<String> NAMES =
            Comparator.comparing(NaturalOrder::sortKey).thenComparing(Comparator.naturalOrder());

    public static final Comparator<Path> FILES = Comparator.comparing(Disk::name, NAMES);

    private NaturalOrder() {}

    private static String sortKey(String name) {
        String plain = name.endsWith(".gz") ? name.substring(0, name.length() - ".gz".length()) : name;
        Matcher numbered = NUMBERED.matcher(plain);
        if (numbered.matches()) {
            return padNumbers(numbered.group(1) + "\0a" + (9_999 - Integer.parseInt(numbered.group(2))));
        }
        Matcher dated = DATED.matcher(plain);
        return padNumbers(dated.matches() ? dated.group(1) + "\0b" + dated.group(2) : plain + "\0c");
    }

    private static String padNumbers(String text) {
        return DIGITS.matcher(text)
                .replaceAll(digits -> "0".repeat(Math.max(0, 40 - digits.group().length())) + digits.group());
    }
}
