/** Finds Tidemark's own files and each engine's jars, and fetches or compiles what is missing. */
@NullMarked
package tidemark.installation;

import org.jspecify.annotations.NullMarked;
