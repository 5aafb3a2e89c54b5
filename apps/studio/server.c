// HTTP, through civetweb: who may ask, which route answers, and the studio's life from start to signal.
#include "page.h"
#include "routes.h"
#include "studio.h"

#include <civetweb.h>
#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <string.h>
#include <sys/random.h>

enum { TOKEN_BYTES = 16, TOKEN_LETTERS = 2 * TOKEN_BYTES };
enum { MAX_BODY_BYTES = 8 << 20, MAX_QUERY_KEYS = 16 };
enum { WATCH_MILLISECONDS = 100, WATCHES_PER_STOCK = 8 };

#define GUARDING_HEADERS                                                                                               \
    "Content-Security-Policy: default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "           \
    "img-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'\r\n"                      \
    "Cross-Origin-Opener-Policy: same-origin\r\n"                                                                      \
    "Cross-Origin-Resource-Policy: same-origin\r\n"                                                                    \
    "X-Content-Type-Options: nosniff\r\n"                                                                              \
    "Referrer-Policy: no-referrer\r\n"                                                                                 \
    "Cache-Control: no-store\r\n"

typedef struct server {
    char token[TOKEN_LETTERS + 1];
    pthread_rwlock_t gate; // each request shares it while it uses what follows
    project open;
    views *cells;
    gallery *dioramas;
} server;

static bool get_state(server *self, values asked) {
    double after = -1;
    return (!strew_has(asked, "after") || strew_read_number(asked, "after", -1, UINT32_MAX, &after)) &&
           strew_project_state(&self->open, after, asked.reply);
}

static bool get_export(server *self, values asked) {
    return strew_get_export(&self->open, asked);
}

static bool post_cells(server *self, values asked) {
    return strew_post_cells(self->cells, asked);
}

// Each has one of the four kinds of function.
typedef struct route {
    const char *method, *name;
    bool (*serve)(server *self, values asked);
    bool (*show)(gallery *dioramas, values asked);
    bool (*look)(const edition *shown, values asked);
    bool (*write)(project *open, values asked);
} route;

static const route routes[] = {
    {"GET", "state", .serve = get_state},
    {"GET", "export", .serve = get_export},
    {"POST", "cells", .serve = post_cells},
    {"POST", "diorama", .show = strew_post_diorama},
    {"POST", "leave", .show = strew_post_leave},
    {"POST", "update", .show = strew_post_update},
    {"POST", "picture", .show = strew_post_picture},
    {"GET", "mesh", .look = strew_get_mesh},
    {"GET", "posts", .look = strew_get_posts},
    {"GET", "weights", .look = strew_get_weights},
    {"GET", "rejected", .look = strew_get_rejected},
    {"GET", "instance", .look = strew_get_instance},
    {"GET", "explain", .look = strew_get_explanation},
    {"POST", "change", .write = strew_post_change},
    {"POST", "cancel", .write = strew_post_cancel},
    {"POST", "undo", .write = strew_post_undo},
    {"POST", "redo", .write = strew_post_redo},
};

static void follow(server *self, const route *chosen, values asked) {
    project *open = &self->open;
    if (chosen->serve) {
        chosen->serve(self, asked);
    } else if (chosen->show) {
        chosen->show(self->dioramas, asked);
    } else if (chosen->look) {
        edition *shown = strew_project_hold(open, EDITION_SHOWN, NULL, asked.reply);
        if (shown) {
            chosen->look(shown, asked);
            strew_project_release(open, shown);
        }
    } else {
        pthread_mutex_lock(&open->writer);
        if (chosen->write(open, asked)) {
            strew_project_state(open, -1, asked.reply);
        }
        pthread_mutex_unlock(&open->writer);
    }
}

static json_t *read_query(const char *query, answer *reply) {
    g_auto(GStrv) pairs = g_strsplit(query ? query : "", "&", MAX_QUERY_KEYS);
    json_t *object = json_object();
    for (char **pair = pairs; *pair; pair++) {
        char *equals = strchr(g_strdelimit(*pair, "+", ' '), '=');
        g_autofree char *value = equals ? g_uri_unescape_string(equals + 1, NULL) : NULL;
        if (!value || json_object_setn_new(object, *pair, (size_t)(equals - *pair), json_string(value)) != 0) {
            json_decref(object);
            strew_refuse(reply, HTTP_MALFORMED, "the query must be KEY=VALUE pairs of UTF-8");
            return NULL;
        }
    }
    return object;
}

static size_t read_some(void *buffer, size_t size, void *connection) {
    const int count = mg_read(connection, buffer, size);
    return count < 0 ? 0 : (size_t)count;
}

// The next request on the connection starts after it.
static void skip_body(struct mg_connection *connection) {
    char buffer[4096];
    while (read_some(buffer, sizeof buffer, connection) > 0) {
    }
}

static json_t *read_body(struct mg_connection *connection, answer *reply) {
    json_error_t error;
    json_t *body = json_load_callback(read_some, connection, JSON_REJECT_DUPLICATES | JSON_DECODE_INT_AS_REAL, &error);
    if (!json_is_object(body)) {
        strew_refuse(reply, HTTP_MALFORMED, "the body must be a JSON object%s%s", body ? "" : ": ", error.text);
        g_clear_pointer(&body, json_decref);
    }
    return body;
}

// A page elsewhere can make a name of its own lead here, but cannot make a browser call that name by one of ours.
static bool is_our_host(const char *host, int port) {
    const size_t length = host ? strcspn(host, ":") : 0;
    g_autofree char *ending = g_strdup_printf(":%d", port);
    return length == strlen("localhost") &&
           (strncmp(host, "127.0.0.1", length) == 0 || g_ascii_strncasecmp(host, "localhost", length) == 0) &&
           strcmp(host[length] ? host + length : ":80", ending) == 0;
}

// Takes as long wherever the difference is.
static bool starts_with_token(const server *self, const char *path) {
    if (!path || strlen(path) <= TOKEN_LETTERS || path[0] != '/') {
        return false;
    }
    volatile int differences = 0;
    for (size_t i = 0; i < TOKEN_LETTERS; i++) {
        differences |= path[1 + i] ^ self->token[i];
    }
    return differences == 0 && path[1 + TOKEN_LETTERS] == '/';
}

static bool admit(const server *self, const struct mg_connection *connection, answer *reply) {
    const struct mg_request_info *request = mg_get_request_info(connection);
    const char *host = mg_get_header(connection, "Host"), *origin = mg_get_header(connection, "Origin");
    if (!is_our_host(host, request->server_port)) {
        return strew_refuse(reply, HTTP_FORBIDDEN, "the studio answers only to 127.0.0.1 and localhost, on its port");
    }
    if (origin && !(g_str_has_prefix(origin, "http://") && strcmp(origin + strlen("http://"), host) == 0)) {
        return strew_refuse(reply, HTTP_FORBIDDEN, "the studio answers only to its own page");
    }
    if (!starts_with_token(self, request->local_uri_raw)) {
        return strew_refuse(reply, HTTP_FORBIDDEN, "open the whole address that strew studio printed");
    }
    const bool is_post = strcmp(request->request_method, "POST") == 0;
    if (mg_get_header(connection, "Transfer-Encoding") || (is_post && request->content_length < 0)) {
        return strew_refuse(reply, HTTP_LENGTH_REQUIRED, "a body needs a Content-Length");
    }
    return request->content_length <= (is_post ? MAX_BODY_BYTES : 0) ||
           strew_refuse(reply, HTTP_TOO_LARGE, "only a POST may have a body, of at most %d bytes", MAX_BODY_BYTES);
}

static bool takes(const char *wanted, const char *method, answer *reply) {
    return strcmp(method, wanted) == 0 || strew_refuse(reply, HTTP_WRONG_METHOD, "this takes only %s", wanted);
}

static void dispatch(server *self, struct mg_connection *connection, answer *reply) {
    const struct mg_request_info *request = mg_get_request_info(connection);
    const char *name = request->local_uri_raw + TOKEN_LETTERS + 2;
    for (const route *each = routes; each < routes + G_N_ELEMENTS(routes); each++) {
        if (strcmp(name, each->name) != 0) {
            continue;
        }
        if (takes(each->method, request->request_method, reply)) {
            const bool is_query = strcmp(each->method, "GET") == 0;
            json_t *object = is_query ? read_query(request->query_string, reply) : read_body(connection, reply);
            if (object) {
                follow(self, each, (values){object, is_query, reply});
            }
            json_decref(object);
        }
        return;
    }
    const page_file *file = strew_page_files;
    while (file->name && strcmp(file->name, *name ? name : "index.html") != 0) {
        file++;
    }
    if (!file->name) {
        strew_refuse(reply, HTTP_NOT_FOUND, "there is nothing at this address");
    } else if (takes("GET", request->request_method, reply)) {
        strew_answer_bytes(reply, file->type, g_bytes_new_static(file->bytes, file->size));
    }
}

// civetweb counts what it writes in an int.
static void send_bytes(struct mg_connection *connection, GBytes *bytes) {
    size_t left = 0;
    const char *next = g_bytes_get_data(bytes, &left);
    for (int sent = 0; left > 0 && (sent = mg_write(connection, next, MIN(left, INT_MAX / 2))) > 0; next += sent) {
        left -= (size_t)sent;
    }
}

static void send_answer(struct mg_connection *connection, const answer *reply, bool is_last) {
    size_t head_size = 0;
    const char *head = reply->head ? g_bytes_get_data(reply->head, &head_size) : "";
    GString *start = g_string_new(NULL);
    g_string_printf(start, "HTTP/1.1 %d %s\r\n" GUARDING_HEADERS "Content-Type: %s\r\nContent-Length: %zu\r\n",
                    (int)reply->status, mg_get_response_code_text(connection, (int)reply->status), reply->type,
                    head_size + g_bytes_get_size(reply->body));
    if (reply->download) {
        g_string_append(start, "Content-Disposition: attachment; filename*=UTF-8''");
        g_string_append(g_string_append_uri_escaped(start, reply->download, NULL, FALSE), "\r\n");
    }
    if (is_last) {
        mg_disable_connection_keep_alive(connection);
    }
    g_string_append(start, is_last ? "Connection: close\r\n\r\n" : "Keep-Alive: timeout=5\r\n\r\n");
    g_autoptr(GBytes) first = g_string_free_to_bytes(g_string_append_len(start, head, (gssize)head_size));
    send_bytes(connection, first);
    send_bytes(connection, reply->body);
}

static void *handle(void *connection) {
    server *self = mg_get_request_info(connection)->user_data;
    answer reply = {0};
    pthread_rwlock_rdlock(&self->gate);
    dispatch(self, connection, &reply);
    pthread_rwlock_unlock(&self->gate);
    skip_body(connection);
    send_answer(connection, &reply, false);
    strew_answer_clear(&reply);
    return NULL;
}

// Every request ends here, so civetweb never goes on to files or scripts of its own. The work is done on a new thread,
// since civetweb's have 100 KB of stack, which is too little to parse JSON or to load a model.
static int on_request(struct mg_connection *connection) {
    answer refusal = {0};
    pthread_t thread;
    if (admit(mg_get_request_info(connection)->user_data, connection, &refusal) &&
        (pthread_create(&thread, NULL, handle, connection) == 0 ||
         strew_refuse(&refusal, HTTP_FAILED, "the system has no thread to spare"))) {
        pthread_join(thread, NULL);
    } else {
        send_answer(connection, &refusal, true);
        strew_answer_clear(&refusal);
    }
    return 1;
}

// For what civetweb cannot read as HTTP.
static int on_error(struct mg_connection *connection, int status, const char *message) {
    (void)message;
    answer reply = {0};
    strew_refuse(&reply, status / 100 == 4 ? (http_status)status : HTTP_MALFORMED, "the request is malformed");
    send_answer(connection, &reply, true);
    strew_answer_clear(&reply);
    return 0;
}

static void watch_until(server *self, const sigset_t *endings) {
    const struct timespec pause = {.tv_nsec = WATCH_MILLISECONDS * 1000000L};
    for (unsigned turn = 1; sigtimedwait(endings, NULL, &pause) < 0; turn++) {
        strew_project_watch(&self->open);
        if (turn % WATCHES_PER_STOCK == 0) {
            strew_project_stock(&self->open, strew_list_library(self->open.source.folder));
        }
    }
}

static strew_status serve(server *self, uint32_t port, const sigset_t *endings, strew_error *error) {
    uint64_t secret[TOKEN_BYTES / sizeof(uint64_t)];
    if (getentropy(secret, sizeof secret) != 0) {
        return strew_fail(error, STREW_IO_FAILED, "the system gives no random numbers: %s", g_strerror(errno));
    }
    g_snprintf(self->token, sizeof self->token, "%016" PRIx64 "%016" PRIx64, secret[0], secret[1]);
    g_autofree char *address = g_strdup_printf("127.0.0.1:%u", port);
    // A connection keeps its thread while it is open, and a browser opens six.
    const char *options[] = {"listening_ports",
                             address,
                             "num_threads",
                             "32",
                             "tcp_nodelay",
                             "1",
                             "enable_keep_alive",
                             "yes",
                             "keep_alive_timeout_ms",
                             "10000",
                             "request_timeout_ms",
                             "10000",
                             "decode_url",
                             "no",
                             NULL};
    const struct mg_callbacks callbacks = {.begin_request = on_request, .http_error = on_error};
    struct mg_context *context = mg_start(&callbacks, self, options);
    if (!context) {
        return strew_fail(error, STREW_IO_FAILED, "cannot listen on %s: it is in use, or not allowed", address);
    }
    struct mg_server_port bound = {0};
    mg_get_server_ports(context, 1, &bound);
    (void)printf("http://127.0.0.1:%d/%s/\n", bound.port, self->token);
    if (fflush(stdout) == 0) {
        (void)fputs("Open this address in a browser. Ctrl+C stops the studio.\n", stderr);
        watch_until(self, endings);
    }
    // `mg_stop` takes two seconds, so the gate is shut instead, and civetweb's threads end with the program. A second
    // signal does not wait even for that.
    pthread_sigmask(SIG_UNBLOCK, endings, NULL);
    strew_project_begin_closing(&self->open);
    pthread_rwlock_wrlock(&self->gate);
    return STREW_OK;
}

strew_status strew_studio_run(const strew_studio_def *def, strew_error *error) {
    sigset_t endings;
    sigemptyset(&endings);
    sigaddset(&endings, SIGINT);
    sigaddset(&endings, SIGTERM);
    sigaddset(&endings, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &endings, NULL);
    // As with GLib's own, memory that runs out ends the program. No file is ever half written.
    json_set_alloc_funcs(g_malloc, g_free);

    strew_thread_pool *pool = NULL;
    strew_status status = strew_thread_pool_create(def->thread_count, NULL, &pool, error);
    if (status != STREW_OK) {
        return status;
    }
    static server self = {.gate = PTHREAD_RWLOCK_WRITER_NONRECURSIVE_INITIALIZER_NP};
    status = strew_project_open(&self.open, def->path, strew_thread_pool_tasks(pool), error);
    if (status == STREW_OK) {
        mg_init_library(MG_FEATURES_DEFAULT);
        self.cells = strew_views_create(&self.open);
        self.dioramas = strew_gallery_create(&self.open);
        status = serve(&self, def->port, &endings, error);
        strew_gallery_destroy(self.dioramas);
        strew_views_destroy(self.cells);
    }
    strew_project_close(&self.open);
    strew_thread_pool_destroy(pool);
    return status;
}
