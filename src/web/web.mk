# The web client and the API description, as C arrays for src/api/reply/assets.c. Needs no Node.

WEB_SOURCES := $(wildcard src/web/*.* src/web/*/*.* src/client/*.js)

$(BUILD)/generated/embedded.h: $(WEB_SOURCES) openapi.yaml
	@mkdir -p $(@D)/web
	sh src/web/embed.sh $(@D)/web openapi.yaml >$@

$(BUILD)/src/api/reply/assets.o: $(BUILD)/generated/embedded.h
