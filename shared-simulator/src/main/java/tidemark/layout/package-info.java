/** Where everything lies in a run folder. */
@NullMarked
package tidemark.layout;

import org.jspecify.annotations.NullMarked;
