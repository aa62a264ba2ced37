# Model-written and model-labelled. `line` is that of the first step. The points that choose a
# plan's steps are fitted to these too, so they guard against regressions and measure nothing.

bare dash list, nothing else:
  steps: 3
  line: 1
  text: |
    - Add a nickname column to the members table
    - Show the nickname on the roster page
    - Include nicknames in the CSV export

bare numbered list, nothing else:
  steps: 4
  line: 1
  text: |
    1. Move the tide tables into their own module.
    2. Cache each harbour's table for an hour.
    3. Delete the old nightly prefetch job.
    4. Add a test for cache expiry.

title over star bullets:
  steps: 3
  line: 3
  text: |
    # Quieter build logs

    * Turn off the download progress bar in CI
    * Print compiler warnings only once
    * Upload the full log as an artifact

goal line then parenthesis numbers:
  steps: 3
  line: 3
  text: |
    Goal: librarians can renew a loan from the search page.

    1) Add a renew endpoint
    2) Put a Renew button on each result row
    3) Show the new due date in a toast

chat reply with opener and sign-off:
  steps: 3
  line: 3
  text: |
    Sure! Here's how I'd fix the double booking:

    1. **Add a unique index** on room and start time.
    2. **Catch the conflict** in `create_booking` and return 409.
    3. **Show a message** offering the next free slot.

    Want me to go ahead?

Steps heading after context bullets:
  steps: 3
  line: 8
  text: |
    # Shrink recipe photos

    ## Context
    - Uploads average 6 MB
    - Most visitors are on phones

    ## Steps
    1. Resize uploads to 1600 px wide
    2. Generate a WebP copy of each photo
    3. Backfill the existing albums

Plan label with colon, no blank lines:
  steps: 2
  line: 3
  text: |
    The kiosk forgets its language on restart.
    Plan:
    - Save the chosen language to kiosk.ini
    - Read it back at startup

Changes heading with file-led bullets:
  steps: 3
  line: 4
  text: |
    # Per-shop currency

    ## Changes
    - `models/shop.py`: add a currency field
    - `views/cart.py`: format totals in the shop's currency
    - `templates/receipt.html`: replace the hard-coded dollar sign

bare TODO word, lower-case items:
  steps: 5
  line: 2
  text: |
    TODO
    - fix the off by one in the week picker
    - drop the unused date library
    - rename calUtil to calendar
    - add a leap year test
    - bump the version

Tasks checkboxes, some already ticked:
  steps: 4
  line: 4
  text: |
    # Seed catalogue import

    ## Tasks
    - [x] Parse the supplier spreadsheet
    - [x] Map the columns to our fields
    - [ ] Skip duplicate varieties
    - [ ] Email a summary after each import

Approach bullets followed by risks:
  steps: 3
  line: 2
  text: |
    ## Approach
    - Put outgoing reminders on a queue
    - Write a worker that sends ten per second
    - Retry failed sends three times

    ## Risks
    - Reminders could arrive late on Mondays
    - The queue has no monitoring

What to do after problem prose:
  steps: 2
  line: 5
  text: |
    ## What's wrong
    The label printer cuts off long street names.

    ## What to do
    - Wrap address lines at 32 characters
    - Reduce the font size when there are more than five lines

whimsical heading over orders:
  steps: 3
  line: 4
  text: |
    # Leaderboard cleanup

    ## Friday's battle order
    1. Delete scores from banned accounts
    2. Recompute the season ranks
    3. Flush the leaderboard cache

one numbered step under title:
  steps: 1
  line: 3
  text: |
    # Longer upload timeout

    1. Raise `UPLOAD_TIMEOUT` from 30 to 120 seconds in `config.toml`.

one checkbox under complaint:
  steps: 1
  line: 3
  text: |
    The footer still shows last year.

    - [ ] Compute the copyright year from the clock

noun phrases under Work items:
  steps: 4
  line: 4
  text: |
    # Gift cards

    ## Work items
    - New `gift_cards` table
    - Balance lookup endpoint
    - Redemption field at checkout
    - Admin page for issuing cards

lower-case chat message with list:
  steps: 3
  line: 2
  text: |
    ok so for the avatar thing i'm gonna
    - crop to a square on upload
    - strip the exif data
    - fall back to initials if there's no picture
    shout if that sounds wrong

checkbox leaves beneath area parents:
  steps: 4
  line: 4
  text: |
    # Saved searches

    - Backend
      - [ ] Create the saved_searches table
      - [ ] Add list and delete endpoints
    - Frontend
      - [ ] Add a Save button to the search bar
      - [ ] List saved searches in the sidebar

three paragraphs, one order each:
  steps: 3
  line: 1
  text: |
    Rename the `qty` column to `quantity` in the stock table.

    Remove the fax number field from the supplier form.

    Add a low-stock badge to the inventory page.

unnumbered imperative headings with prose:
  steps: 3
  line: 3
  text: |
    # Faster gallery

    ## Add lazy loading to thumbnails
    All 400 currently load at once.

    ## Paginate the album endpoint
    Fifty per page is enough.

    ## Remove the blur animation
    It stutters on older tablets.

Task headings owning their checkboxes:
  steps: 2
  line: 3
  text: |
    # Waitlist

    ### Task 1: Store waitlist entries
    - [ ] Write the migration
    - [ ] Add the model

    ### Task 2: Notify the next person
    - [ ] Write the email template
    - [ ] Send it on cancellation
    - [ ] Test with an empty list

Step headings with short bodies:
  steps: 3
  line: 3
  text: |
    # Move sessions out of memory

    ## Step 1: Create a sessions table
    It needs an id, a payload and an expiry.

    ## Step 2: Switch the session store
    The setting lives in `app.py`.

    ## Step 3: Purge expired rows nightly
    The existing scheduler can run it.

Phase headings grouping checkboxes:
  steps: 5
  line: 4
  text: |
    # Offline field notes

    ## Phase 1: Storage
    - [ ] Save drafts on the device
    - [ ] Mark unsynced drafts in the list

    ## Phase 2: Sync
    - [ ] Upload drafts when the network returns
    - [ ] Keep both copies on conflict
    - [ ] Show the last sync time

numbered task table:
  steps: 3
  line: 5
  text: |
    # Invoice numbering

    | # | Task | Size |
    |---|------|------|
    | 1 | Add a yearly counter | S |
    | 2 | Prefix numbers with the year | S |
    | 3 | Renumber open drafts | M |

wish with no work listed:
  steps: 0
  line: 0
  text: |
    It would be lovely if the timetable had a dark theme some day.

    I mostly check it at night and the white page is blinding. No idea how hard that is.

Spanish Pasos beside context:
  steps: 3
  line: 8
  text: |
    # Exportar pedidos

    ## Contexto
    - Hoy se copian a mano
    - Hay unos 300 al mes

    ## Pasos
    1. Crear la ruta de exportación
    2. Añadir un botón de descarga
    3. Escribir una prueba con acentos

fix list after reproduction list:
  steps: 2
  line: 10
  text: |
    # Basket empties on login

    ## Steps to reproduce
    1. Add a book as a guest
    2. Log in
    3. Open the basket
    4. See that it is empty

    ## Fix
    1. Merge the guest basket into the account basket at login
    2. Add a regression test for the merge

plain task bullets, acceptance boxes decoy:
  steps: 2
  line: 4
  text: |
    # Password reset expiry

    ## Tasks
    - Store a creation time with each reset token
    - Reject tokens older than one hour

    ## Acceptance criteria
    - [ ] A fresh link works
    - [ ] An old link shows an error
    - [ ] The error offers a new link

Changes beside manual test plan:
  steps: 2
  line: 2
  text: |
    ## Changes
    - Debounce the postcode search by 250 ms
    - Cancel the previous request when a new one starts

    ## Test plan
    - [ ] Typing quickly sends one request
    - [ ] Stale results never appear
    - [ ] Clearing the box clears the list

non-goals ahead of implementation:
  steps: 3
  line: 8
  text: |
    # Archive old boards

    ## Non-goals
    - Deleting boards
    - Bulk archiving

    ## Implementation
    1. Add an `archived_at` column
    2. Hide archived boards from the home page
    3. Add Archive and Restore menu entries

classic decision record:
  steps: 1
  line: 9
  text: |
    # ADR 4: Store money as whole cents

    ## Status
    Accepted

    ## Context
    Floating-point totals are sometimes a cent off.

    ## Decision
    We will store every amount as an integer number of cents.

    ## Consequences
    - Sums are exact
    - Display code has to divide by 100

Japanese numbered procedure with background:
  steps: 3
  line: 8
  text: |
    # 予約確認メールの改善

    ## 背景
    - メールに店舗名が入っていない
    - 問い合わせが増えている

    ## 手順
    1. テンプレートに店舗名を追加する
    2. 件名に予約日を入れる
    3. 送信テストを書く

numbered open questions after steps:
  steps: 2
  line: 4
  text: |
    # Comment editing

    Steps:
    1. Add an edit endpoint for comments
    2. Show an "edited" tag beside changed comments

    Open questions:
    1. Is there a time limit?
    2. Do moderators see old versions?
    3. Does an edit notify anyone?

to-do boxes above dated progress log:
  steps: 3
  line: 4
  text: |
    # Replace the chart library

    ## To do
    - [x] Port the rainfall chart
    - [ ] Port the wind chart
    - [ ] Uninstall the old library

    ## Progress log
    - 3 March: compared two libraries
    - 5 March: rainfall chart merged

bug report, reproduction only:
  steps: 0
  line: 0
  text: |
    # App closes when rotating the map

    ## Steps to reproduce
    1. Open any trail
    2. Tap the map
    3. Rotate the phone

    ## Expected
    The map rotates.

    ## Actual
    The app closes.

decisions list before next steps:
  steps: 3
  line: 8
  text: |
    # Export retention

    Decisions
    - Exports live for seven days
    - Paid accounts get the same limit

    Next steps
    - Add an expiry date to each export
    - Write the nightly cleanup job
    - Show the expiry on the downloads page

pasted round bullet characters:
  steps: 3
  line: 2
  text: |
    Things to change on the signup form:
    • Remove the middle name field
    • Add a show-password toggle
    • Move the consent box above the button

German Aufgaben checkboxes with goal:
  steps: 3
  line: 6
  text: |
    # Urlaubskalender

    Ziel: Feiertage sollen nicht als Urlaub zählen.

    ## Aufgaben
    - [ ] Tabelle für Feiertage anlegen
    - [ ] Berechnung der Urlaubstage anpassen
    - [ ] Feiertage im Kalender grau markieren

plain Step N lines:
  steps: 4
  line: 3
  text: |
    Moving the wiki to the new disk

    Step 1: Put the wiki in read-only mode.
    Step 2: Copy the attachments to the new volume.
    Step 3: Update the storage path in the config.
    Step 4: Turn editing back on.

bold labels instead of headings:
  steps: 2
  line: 5
  text: |
    **Problem**
    Podcast episodes sort alphabetically, so 10 comes before 2.

    **Proposed changes**
    - Parse the episode number into an integer column
    - Sort the feed by that column

    **Out of scope**
    - Seasons
    - Bonus episodes

every item numbered one:
  steps: 3
  line: 3
  text: |
    ## Plan

    1. Extract the VAT rules into `tax.rb`
    1. Add the reduced rate for books
    1. Delete the duplicate rules in the checkout controller

numbered actions with explanatory sub-bullets:
  steps: 2
  line: 3
  text: |
    # Thermostat history

    1. Add an index on `readings.taken_at`
       - The table has nine million rows
       - Every query scans all of them today
    2. Limit the default chart to seven days
       - Hardly anyone scrolls further back

fenced list is sample output:
  steps: 2
  line: 3
  text: |
    # Add a checklist command

    1. Add a `checklist` subcommand to the CLI
    2. Document it in the manual

    Sample output:

    ```
    - [ ] Water the ferns
    - [ ] Feed the fish
    - [ ] Lock the shed
    ```

Chinese enumeration comma numbering:
  steps: 4
  line: 4
  text: |
    目标：让用户可以批量删除通知。

    步骤：
    1、在通知列表中添加复选框
    2、新增批量删除接口
    3、删除前弹出确认框
    4、补充单元测试

descriptive design note:
  steps: 0
  line: 0
  text: |
    # How the tile cache works

    The cache has two layers:

    - Memory holds the last 200 tiles.
    - Disk holds up to 1 GB.

    A tile's key is its zoom level and coordinates. This note only describes the current behaviour.

underlined headings with plus bullets:
  steps: 3
  line: 6
  text: |
    Tidy the linter setup
    =====================

    Steps
    -----
    + Merge the two lint configs
    + Enable the unused-import rule
    + Run the linter in the commit hook

ticket metadata bullets then subtasks:
  steps: 2
  line: 8
  text: |
    PARK-212 Show free spaces per floor

    - Type: Story
    - Priority: Medium
    - Component: Signage

    Subtasks:
    - Count free spaces by floor in the API
    - Add a floor row to the entrance display

hard-wrapped numbered items:
  steps: 2
  line: 3
  text: |
    We need to stop losing sensor readings during deploys.

    1. Make the collector finish its current batch when it
       receives a shutdown signal.
    2. Raise the shutdown grace period to forty seconds so
       that the largest batch has time to finish.

file and change table:
  steps: 3
  line: 5
  text: |
    ## Changes

    | File | Change |
    |---|---|
    | `player.js` | Add a playback speed menu |
    | `prefs.js` | Remember the volume between visits |
    | `keys.js` | Bind the space bar to pause |

French bare list after intro:
  steps: 3
  line: 3
  text: |
    Pour corriger les doublons dans l'annuaire, je propose de :

    - normaliser les numéros de téléphone
    - fusionner les fiches identiques
    - ajouter une contrainte d'unicité

single bullet between decoy sections:
  steps: 1
  line: 7
  text: |
    ## Background
    - The backup runs at 02:00
    - The reindex also runs at 02:00
    - Together they fill the disk

    ## Plan
    - Move the reindex to 04:00

    ## Risks
    - Search is stale for two more hours

single plain order under title:
  steps: 1
  line: 3
  text: |
    # Typo on the welcome screen

    Change "Wellcome" to "Welcome" in `strings.xml`.

checkboxes alone, no title:
  steps: 4
  line: 1
  text: |
    - [ ] Pin the base image version
    - [ ] Run the container as a non-root user
    - [ ] Add a health check
    - [ ] Remove build tools from the final stage

numbered change headings:
  steps: 3
  line: 3
  text: |
    # Printable rota

    ### 1. Print stylesheet
    Hide the navigation and use black text.

    ### 2. Print button
    Put it beside the week selector.

    ### 3. Page breaks
    Start each team on a new page.

Russian plan followed by risks:
  steps: 3
  line: 4
  text: |
    # Поиск по артикулу

    ## План
    1. Добавить индекс по артикулу
    2. Научить поиск игнорировать дефисы
    3. Показать артикул в результатах

    ## Риски
    - Индекс строится около часа
    - База станет больше

U-numbered unit headings:
  steps: 2
  line: 5
  text: |
    # Split bills

    Friends should be able to share one restaurant bill.

    ### U1. Add a shares table
    Files: `db/shares.sql`

    ### U2. Divide the total between diners
    Files: `lib/split.ts`
    Leftover cents go to the payer.

ordinal-word paragraphs:
  steps: 3
  line: 3
  text: |
    The newsletter goes out twice when the job restarts.

    First, add a `sent_at` column to the recipients table.

    Then, make the sender skip any row that has it set.

    Finally, write a test that restarts the job halfway.

capitals labels in plain text:
  steps: 3
  line: 6
  text: |
    BACKGROUND
    - the scanner app targets an old SDK
    - the store rejects it from June

    ACTION ITEMS
    - raise the target SDK
    - ask for camera permission at runtime
    - publish a beta build

Korean task checkboxes, completion criteria:
  steps: 2
  line: 4
  text: |
    # 장바구니 수량 제한

    ## 할 일
    - [ ] 상품에 최대 수량 필드 추가
    - [ ] 장바구니 API에서 수량 검증

    ## 완료 조건
    - 최대 수량을 넘으면 오류가 표시된다
    - 기존 주문은 영향을 받지 않는다
    - 모든 테스트가 통과한다

emoji headings with goals decoy:
  steps: 3
  line: 6
  text: |
    ## 🎯 Goals
    - Fewer abandoned signups
    - Fewer support emails

    ## 🛠️ Implementation steps
    - Add a resend button to the confirmation page
    - Extend the code lifetime to 30 minutes
    - Accept pasted codes that contain spaces

boxes without list dashes:
  steps: 3
  line: 2
  text: |
    before the demo:
    [ ] reset the sample database
    [x] hide the debug toolbar
    [ ] fix the broken logo on the login page

decision record with considered options:
  steps: 1
  line: 10
  text: |
    # 0009. Keep translations in the repository

    Status: accepted

    ## Considered options
    1. A hosted translation service
    2. A database table
    3. JSON files in the repository

    ## Decision outcome
    Use JSON files in the repository, because they are reviewed with the code.

status report of past work:
  steps: 0
  line: 0
  text: |
    # Weekly status: billing

    Overall: green

    ## Shipped last week
    - PDF receipts went live
    - The rounding bug was fixed

    ## Numbers
    - 1,204 invoices sent
    - 3 failed payments

phases with continuous numbering:
  steps: 4
  line: 4
  text: |
    # Retire the v1 feed

    ### Phase 1 - Warn
    1. Add a deprecation header to v1 responses
    2. Email the remaining v1 clients

    ### Phase 2 - Remove
    3. Return 410 from the v1 routes
    4. Delete the v1 serializers

first-person future bullets:
  steps: 3
  line: 5
  text: |
    I found the cause: the poll closes in server time, not the owner's time zone.

    Here's what I'll do:

    - I'll store the owner's time zone on each poll.
    - I'll use it in the closing check.
    - I'll add a test for the daylight saving change.

Arabic numbered steps:
  steps: 3
  line: 6
  text: |
    # تحسين صفحة الفواتير

    الهدف: تسهيل العثور على الفواتير القديمة.

    ## الخطوات
    1. أضف مرشحًا حسب السنة
    2. أضف حقل بحث برقم الفاتورة
    3. اكتب اختبارًا للبحث

wiki-markup ticket:
  steps: 3
  line: 5
  text: |
    h2. Description
    Attachments over 10 MB fail without any message.

    h2. Tasks
    * Check the file size before uploading
    * Show the size limit under the picker
    * Log rejected uploads

steps holding fenced commands:
  steps: 3
  line: 3
  text: |
    # Regenerate the API client

    1. Run the generator:
       ```sh
       # from the repository root
       make client
       ```
    2. Rename `getPets` to `listPets` in the callers.
    3. Add the rename to the changelog.

current-state findings then recommended fixes:
  steps: 2
  line: 9
  text: |
    I looked at the slow dashboard. What I found:

    1. Each widget opens its own connection.
    2. The totals query runs twice.
    3. The fonts are fine.

    What I'll change:

    1. Share one connection pool between widgets.
    2. Remove the second totals query.

noun-phrase checkboxes under title:
  steps: 4
  line: 3
  text: |
    # Remaining work for 0.4

    - [ ] Windows installer
    - [ ] Keyboard shortcuts dialog
    - [x] Autosave
    - [ ] Migration guide

Portuguese Etapa headings:
  steps: 2
  line: 3
  text: |
    # Lembrete de consulta

    ## Etapa 1: Guardar o telefone do paciente
    O campo é opcional.

    ## Etapa 2: Enviar SMS na véspera
    O envio acontece às 18h.

bold Step labels with bodies:
  steps: 2
  line: 3
  text: |
    Happy to help. Two things are needed.

    **Step 1: Escape the title**
    Ampersands in post titles are breaking the feed XML.

    **Step 2: Add a feed validation test**
    That stops it from coming back.

status table beside environment table:
  steps: 3
  line: 12
  text: |
    # Certificate renewal

    ## Environments
    | Name | Expires |
    |---|---|
    | staging | May |
    | production | June |

    ## Steps
    | Step | Action | Status |
    |---|---|---|
    | 1 | Install the renewal client | done |
    | 2 | Schedule a weekly renewal | todo |
    | 3 | Alert ten days before expiry | todo |

email with greeting and list:
  steps: 3
  line: 5
  text: |
    Hi team,

    Could you make these changes to the donations page this week?

      1. Preselect the monthly option
      2. Add a field for a custom amount
      3. Remove the autoplay video

    Thanks,
    The fundraising desk

lettered list:
  steps: 3
  line: 3
  text: |
    Plan for the flaky checkout test:

    a) Freeze the clock in the fixture
    b) Replace the sleep with a wait for the receipt
    c) Remove the retry wrapper

Hindi bullet tasks:
  steps: 3
  line: 4
  text: |
    # लॉगिन पेज में सुधार

    ## करने के काम
    - पासवर्ड दिखाने का बटन जोड़ें
    - त्रुटि संदेशों का हिंदी में अनुवाद करें
    - पुराना कैप्चा हटाएँ

tasks amid many decoy sections:
  steps: 3
  line: 10
  text: |
    # Pause a subscription

    ## Context
    - Customers cancel before holidays

    ## Decisions
    - A pause lasts at most eight weeks

    ## Tasks
    - [ ] Add a `paused_until` date
    - [ ] Skip paused accounts in the billing run
    - [ ] Add a Pause button to the account page

    ## Acceptance
    - [ ] Paused accounts are not charged
    - [ ] Billing resumes on the chosen date

    ## Open questions
    - Can gift plans be paused?

imperative subheadings between background and risks:
  steps: 2
  line: 8
  text: |
    # Safer imports

    ## Background
    A bad file wiped the price list last month.

    ## Plan

    ### Validate the header row
    Unknown columns are an error.

    ### Wrap the import in a transaction
    A failure should leave the old prices alone.

    ## Risks
    - Large files hold the lock for longer

one task heading with boxes:
  steps: 1
  line: 3
  text: |
    # Sitemap

    ## Task 1: Serve sitemap.xml
    - [ ] Write a failing test
    - [ ] Add the route
    - [ ] Run the test again

Task headings inside Phase headings:
  steps: 3
  line: 4
  text: |
    # Audit trail

    ## Phase 1: Record
    ### Task 1.1: Create the audit table
    ### Task 1.2: Write a row on every role change

    ## Phase 2: Display
    ### Task 2.1: Add an audit page for admins

release notes in past tense:
  steps: 0
  line: 0
  text: |
    # Version 2.3.1

    Released on 14 April.

    ## Fixed
    - Long playlist names no longer overflow
    - Shuffle no longer repeats the first track

    ## Known issues
    - Cover art is blurry on large screens

Turkish bare numbered list:
  steps: 3
  line: 1
  text: |
    1. Sipariş tablosuna kargo kodu sütunu ekle
    2. Kargo kodunu sipariş sayfasında göster
    3. Kod değişince müşteriye e-posta gönder

loose list with bold noun lead-ins:
  steps: 4
  line: 3
  text: |
    ## Implementation plan

    1. **Schema** — add a `colour` column to tags.

    2. **API** — accept a hex colour when saving a tag.

    3. **UI** — add a colour picker to the tag editor.

    4. **Docs** — describe the new field.

two-line bullets beneath request sentence:
  steps: 2
  line: 2
  text: |
    please sort out the readme before we publish
    - add install instructions
    - delete the section about the old daemon

file subheadings grouping numbered actions:
  steps: 4
  line: 4
  text: |
    # Mute a thread

    ## Server
    1. Add a mutes table
    2. Skip muted threads when notifying

    ## Mobile app
    1. Add Mute to the thread menu
    2. Show a bell icon on muted threads

short label-style decision record:
  steps: 1
  line: 5
  text: |
    Decision record: identifiers for orders

    Status: Accepted
    Context: Sequential ids reveal how many orders we take.
    Decision: Use random UUIDs as public order ids.
    Consequences: Ids are longer and harder to read aloud.

Vietnamese steps with out-of-scope:
  steps: 3
  line: 4
  text: |
    # Lọc sản phẩm theo giá

    ## Các bước
    1. Thêm tham số giá vào API tìm kiếm
    2. Thêm thanh trượt chọn giá
    3. Viết kiểm thử cho bộ lọc

    ## Ngoài phạm vi
    - Lọc theo màu sắc
    - Đổi tiền tệ

verb-like title, one real checkbox, acceptance:
  steps: 1
  line: 4
  text: |
    # Stop indexing the staging site

    ## Task
    - [ ] Send a noindex header from staging

    ## Definition of done
    - [ ] Staging responses carry the header
    - [ ] Production responses do not

chat transcript ending in a list:
  steps: 2
  line: 3
  text: |
    [10:02] support: the export button does nothing on tablets
    [10:05] dev: yeah I see it. plan:
    1. switch the handler from mouseup to click
    2. make the button 44px tall
    [10:06] support: great, thanks

informal lower-case bug report:
  steps: 0
  line: 0
  text: |
    search crashes on emoji

    to reproduce:
    - open the contacts tab
    - type an emoji in the search box
    - press enter

    get a blank screen every time. version 5.2, no idea why

tab-indented leaves under numbered phases:
  steps: 4
  line: 3
  text: |
    Plan
    1. Phase one: preparation
    	1. Export the forum posts
    	2. Convert the markup to Markdown
    2. Phase two: cutover
    	1. Import the posts into the new forum
    	2. Redirect the old thread links

Hebrew checkboxes under title:
  steps: 3
  line: 3
  text: |
    # שיפור טופס יצירת קשר

    - [ ] להוסיף שדה טלפון
    - [ ] לבדוק את תקינות כתובת הדוא"ל לפני השליחה
    - [ ] להציג הודעת אישור

question heading over the work:
  steps: 3
  line: 5
  text: |
    ## Why are we doing this?
    New starters take a day to get the app running.

    ## How will we do it?
    - Write a one-command setup script
    - Commit a sample env file
    - Seed the database with demo data

    ## What could go wrong?
    - The script may drift from production

issue template with HTML comments:
  steps: 2
  line: 9
  text: |
    ### Summary
    <!-- One sentence, please -->
    Receipts lack the shop's opening hours.

    ### Work to be done
    <!-- Example:
    - [ ] first thing
    -->
    - [ ] Add opening hours to shop settings
    - [ ] Print them at the foot of each receipt

files-affected list before steps:
  steps: 2
  line: 9
  text: |
    # Rename Team to Workspace

    Files affected:
    - src/team.go
    - src/routes.go
    - web/nav.html

    Steps:
    1. Rename the Team type to Workspace
    2. Redirect the old /teams routes

Polish decision record:
  steps: 1
  line: 9
  text: |
    # ADR 3: Czas w UTC

    ## Status
    Przyjęta

    ## Kontekst
    Serwery zapisują czas w różnych strefach.

    ## Decyzja
    Będziemy zapisywać wszystkie daty w UTC.

    ## Konsekwencje
    - Logi łatwo porównać
    - Interfejs musi przeliczać czas

long list of terse items:
  steps: 10
  line: 3
  text: |
    # Spring clean plan

    - Delete the beta flag
    - Drop the temp_users table
    - Remove unused icons
    - Upgrade the test runner
    - Sort the locale files
    - Fix the broken badge
    - Archive the old docs
    - Shorten the CI cache key
    - Turn on strict mode
    - Tag the release

one order per line, no markers:
  steps: 3
  line: 3
  text: |
    To do for the weather widget:

    Add a Celsius/Fahrenheit switch.
    Cache the forecast for ten minutes.
    Replace the PNG icons with SVG.

Indonesian plan beside reproduction steps:
  steps: 2
  line: 9
  text: |
    # Foto profil terbalik

    ## Cara mereproduksi
    1. Ambil foto dengan ponsel
    2. Unggah sebagai foto profil
    3. Buka halaman profil

    ## Rencana perbaikan
    1. Putar gambar sesuai data EXIF saat diunggah
    2. Proses ulang foto yang sudah ada

comparison table, undecided:
  steps: 0
  line: 0
  text: |
    # Notes on queue options

    | Option | Good | Bad |
    |---|---|---|
    | Database table | Simple | Polling |
    | Message broker | Fast | Another service |

    Nothing has been decided or scheduled.

en-dash bullets from word processor:
  steps: 3
  line: 4
  text: |
    Timesheet fixes

    Required changes:
    – Round entries to the nearest five minutes
    – Lock weeks that have been approved
    – Add a total row to the monthly view

assumptions and prerequisites before rollout:
  steps: 3
  line: 8
  text: |
    # Turn on compression

    ## Assumptions
    1. All clients support gzip
    2. The proxy has spare CPU

    ## Rollout
    1. Enable gzip on the staging proxy
    2. Exclude images from compression
    3. Enable gzip on the production proxy

meeting notes with action items:
  steps: 2
  line: 8
  text: |
    # Search catch-up

    ## Discussion
    - Misspelt queries return nothing
    - Most of them are plant names

    ## Action items
    - Enable fuzzy matching on plant names (backend)
    - Add a "did you mean" line (frontend)

Thai steps under heading:
  steps: 3
  line: 4
  text: |
    # เพิ่มรายการโปรด

    ## ขั้นตอน
    1. สร้างตารางรายการโปรด
    2. เพิ่มปุ่มรูปหัวใจในหน้าสินค้า
    3. แสดงรายการโปรดในหน้าโปรไฟล์

boxes beside the work of each phase:
  steps: 2
  line: 3
  text: |
    # Refunds

    ## Phase 1: Ledger
    ### Affected screens
    - [ ] The invoice
    ### Changes
    Record it.
    ## Phase 2: Button
    ### Affected screens
    - [ ] The order
    ### Changes
    Offer it.

sections of a design, each with a sentence:
  steps: 0
  line: 0
  text: |
    # Receipts

    ## Paper
    Use a narrow roll.
    ## Type
    Keep the old face.
    ## Ink
    Black.

numbered changes that a checklist repeats:
  steps: 3
  line: 5
  text: |
    # Gift cards

    ## Plan

    ### 1. Storage
    - `cards/store.py`: a code and a balance for each card

    ### 2. Checkout
    - `shop/pay.py` takes a code and lowers the total

    ### 3. Manual
    A page on how to issue a card.

    ## Todo
    - [ ] Create `cards/store.py`
    - [ ] Add the balance column
    - [ ] Update `shop/pay.py`
    - [ ] Show the lower total
    - [ ] Write the page
