# The API's reference as a page. Only this target needs Node.js; `all` and `install` do not.

REFERENCE = $(BUILD)/reference/index.html
REDOC = node_modules/redoc/bundles/redoc.standalone.js

.PHONY: reference
reference: $(REFERENCE)

# Redoc's script goes beside the page, in place of the one on its makers' server.
$(REFERENCE): openapi.yaml packaging/reference.hbs | node_modules
	REDOCLY_TELEMETRY=off REDOCLY_SUPPRESS_UPDATE_NOTICE=true node_modules/.bin/redocly build-docs \
	    $< --template packaging/reference.hbs --output $@
	sed -i 's|<script src="https://[^"]*/redoc.standalone.js"[^>]*>|<script src="$(notdir $(REDOC))">|' $@
	cp $(REDOC) $(REDOC).LICENSE.txt $(@D)
