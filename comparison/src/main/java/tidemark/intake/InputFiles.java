package tidemark.intake;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import tidemark.files.Disk;
import tidemark.files.NaturalOrder;
import tidemark.text.Refusal;

/** The files that an input names: itself, or those directly in it, in natural order. */
public final class InputFiles {
    /** What desktops and editors leave beside data, and files that are still being copied. */
    private static final Pattern CLUTTER = Pattern.compile(
            "(?i)Thumbs\\.db|desktop\\.ini|Icon\r|~\\$.*|.*~|.*:Zone\\.Identifier|.*\\.(tmp|part|crdownload)");

    private InputFiles() {}

    /** Empty if the input is not there yet. */
    public static List<Path> list(Path input) throws IOException {
        if (Files.isRegularFile(input)) {
            return List.of(input);
        }
        return NaturalOrder.sorted(Disk.visible(input).stream()
                .filter(file -> Files.isRegularFile(file)
                        && !CLUTTER.matcher(Disk.name(file)).matches())
                .toList());
    }

    public static List<Path> require(Path input) throws IOException {
        if (!Files.exists(input)) {
            throw new Refusal(input + " does not exist.");
        }
        List<Path> files = list(input);
        if (files.isEmpty()) {
            throw new Refusal(input
                    + (Files.isDirectory(input)
                            ? " holds no file to read. Subfolders, and names that start with . or _, are not read."
                            : " is neither a file nor a folder."));
        }
        return files;
    }

    public static Path requireFile(Path file, String role) {
        if (!Files.isRegularFile(file)) {
            throw new Refusal(file + (Files.exists(file) ? " is not a single file" : " does not exist")
                    + ", and is needed as the " + role + ".");
        }
        return file;
    }
}
