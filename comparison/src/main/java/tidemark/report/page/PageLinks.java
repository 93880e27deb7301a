package tidemark.report.page;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tidemark.io.Disk;

/** Links from a page to other runs, which come to exist after it is written. They stand on a line of their own, at its end. */
public final class PageLinks {
    private static final Pattern LINE = Pattern.compile("(?m)^<script>page\\.link\\(.*$");

    private PageLinks() {}

    /** For each kind of link, it takes the folder of another run, relative to this one's, or {@code ..} for the index */
    public static void set(Path page, Map<String, String> folders) throws IOException {
        if (Files.isRegularFile(page)) {
            String text = Files.readString(page);
            String line = "<script>page.link(" + Page.json(new TreeMap<>(folders)) + ");</script>";
            if (!text.contains(line)) {
                Disk.replace(page, file -> file.write(LINE.matcher(text).replaceFirst(Matcher.quoteReplacement(line))));
            }
        }
    }
}
