package tidemark.job;

import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * What a job's programs find around them.
 *
 * @param folder whose files they can read under their relative paths; absolute
 * @param paths of the inputs that are on disk, by name; absolute
 * @param aliases the other names that each input goes by
 * @param survey whether a source that no input supplies is only noted, to learn which they ask for
 */
public record Surroundings(String folder, Map<String, String> paths, Map<String, List<String>> aliases, boolean survey)
        implements Serializable {}
