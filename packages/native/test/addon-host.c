// Stands in for Node where there is only an emulator: it loads the addon and gives it the few parts of Node-API that it uses.
//
// A request is a function's name and its count of fields, and then each field as "NAME TYPE NUMBER". TYPE is -1 for a
// number. Otherwise it is an array's type, NUMBER is its length, and its bytes follow after one newline.
// The answer is a byte, which is the function's result, and then each array's bytes. An error ends the process.
#include <dlfcn.h>
#include <node_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { NUMBER = -1, MOST_FIELDS = 32, MOST_FUNCTIONS = 8 };

struct napi_value__ {
  char name[32];
  int type;
  double number;
  size_t bytes;
  void *data;
};

static struct napi_value__ fields[MOST_FIELDS];
static size_t fieldCount, functionCount;
static napi_property_descriptor functions[MOST_FUNCTIONS];
static void *instanceData;
static bool result;

static _Noreturn void fail(const char *message) {
  fprintf(stderr, "%s\n", message);
  exit(1);
}

napi_status napi_create_object(napi_env env, napi_value *object) { return napi_ok; }
napi_status napi_set_named_property(napi_env env, napi_value object, const char *name, napi_value value) {
  return napi_ok;
}
napi_status napi_define_properties(napi_env env, napi_value object, size_t count, const napi_property_descriptor *given) {
  memcpy(functions, given, (functionCount = count) * sizeof *given);
  return napi_ok;
}
napi_status napi_set_instance_data(napi_env env, void *data, napi_finalize release, void *hint) {
  instanceData = data;
  return napi_ok;
}
napi_status napi_get_instance_data(napi_env env, void **data) {
  *data = instanceData;
  return napi_ok;
}
napi_status napi_get_cb_info(napi_env env, napi_callback_info info, size_t *count, napi_value *arguments,
                             napi_value *receiver, void **data) {
  *data = ((napi_property_descriptor *)info)->data;
  return napi_ok;
}
napi_status napi_get_named_property(napi_env env, napi_value object, const char *name, napi_value *value) {
  for (size_t i = 0; i < fieldCount; i++)
    if (!strcmp(fields[i].name, name)) *value = &fields[i];
  return napi_ok;
}
napi_status napi_typeof(napi_env env, napi_value value, napi_valuetype *type) {
  *type = !value ? napi_undefined : value->type == NUMBER ? napi_number : napi_object;
  return napi_ok;
}
napi_status napi_get_value_double(napi_env env, napi_value value, double *number) {
  if (!value || value->type != NUMBER) return napi_number_expected;
  *number = value->number;
  return napi_ok;
}
napi_status napi_get_typedarray_info(napi_env env, napi_value value, napi_typedarray_type *type, size_t *length,
                                     void **data, napi_value *buffer, size_t *offset) {
  if (!value || value->type == NUMBER) return napi_invalid_arg;
  *type = value->type, *length = value->number, *data = value->data;
  return napi_ok;
}
napi_status napi_get_boolean(napi_env env, bool truth, napi_value *value) {
  result = truth;
  return napi_ok;
}
napi_status napi_throw_range_error(napi_env env, const char *code, const char *message) { fail(message); }

static void readField(napi_value field) {
  if (scanf("%31s %d %lf%*c", field->name, &field->type, &field->number) != 3) fail("A field is malformed.");
  field->bytes = field->type == NUMBER ? 0 : field->number * (field->type == napi_float64_array ? 8 : 4);
  field->data = malloc(field->bytes);
  if (fread(field->data, 1, field->bytes, stdin) != field->bytes) fail("An array is short.");
}

int main(int count, char **arguments) {
  void *addon = dlopen(arguments[1], RTLD_NOW);
  if (!addon) fail(dlerror());
  ((napi_addon_register_func)dlsym(addon, "napi_register_module_v1"))(NULL, NULL);
  for (char name[32]; scanf("%31s %zu", name, &fieldCount) == 2; fflush(stdout)) {
    for (size_t i = 0; i < fieldCount; i++) readField(&fields[i]);
    napi_property_descriptor *called = functions;
    while (strcmp(called->utf8name, name))
      if (++called == functions + functionCount) fail("The addon has no such function.");
    called->method(NULL, (napi_callback_info)called);
    putchar(result);
    for (napi_value field = fields; field < fields + fieldCount; field++) {
      fwrite(field->data, 1, field->bytes, stdout);
      free(field->data);
    }
  }
}
